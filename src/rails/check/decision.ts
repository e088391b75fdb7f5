// A person's go on the findings of one change: kept on this machine, or signed and committed for CI.
import { BollardError } from '../../core/errors.js';
import { refuseNewerVersion } from '../../core/format-version.js';
import { digestOf } from '../../core/hash.js';
import { parseJson } from '../../core/json.js';
import { isRecord } from '../../core/values.js';

export const DECISION_VERSION = 1;
export const DECISIONS_FOLDER = '.bollard/decisions';

export interface DecidedFinding {
  rule: string;
  file?: string;
  /** Covers the rule, the path, and the file's content before and after. */
  digest: string;
}

export interface DiffDecision {
  version: number;
  by: string;
  at: string;
  why: string;
  findings: DecidedFinding[];
  /** From `ssh-keygen -Y sign`, over `signedText`. */
  signature?: string;
}

export function isDecisionFile(path: string): boolean {
  return path.startsWith(`${DECISIONS_FOLDER}/`) && /^[\da-f]{16}\.json$/.test(path.slice(DECISIONS_FOLDER.length + 1));
}

/** Every field but the signature, in a form that line ends and indentation do not change. */
export function signedText({ signature, ...content }: DiffDecision): string {
  return digestOf(content);
}

export const decisionFileName = (decision: DiffDecision): string => `${signedText(decision).slice(0, 16)}.json`;

export function parseDecision(text: string, file: string): DiffDecision {
  const advice = 'It clears nothing. Delete it, and run `bollard decide --diff` again.';
  let value: unknown;
  try {
    value = parseJson(text);
  } catch (error) {
    throw new BollardError('not valid JSON', { file, advice, cause: error });
  }
  if (isRecord(value)) refuseNewerVersion(value.version, DECISION_VERSION, { file });
  if (!isDecision(value)) throw new BollardError('not a decision on a diff', { file, advice });
  return value;
}

function isDecision(value: unknown): value is DiffDecision {
  if (!isRecord(value) || value.version !== DECISION_VERSION || !Array.isArray(value.findings)) return false;
  const texts = [value.by, value.at, value.why, value.signature ?? ''];
  const digests = value.findings.map((item: unknown) => (isRecord(item) ? item.digest : undefined));
  return [...texts, ...digests].every((text) => typeof text === 'string');
}

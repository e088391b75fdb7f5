import { isSeq, parseDocument } from 'yaml';
import * as z from 'zod';
import { BollardError } from '../../core/errors.js';
import { refuseNewerDocument } from '../../core/format-version.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { parseYaml, validateDocument } from '../../core/yaml-file.js';
import { maskSecrets } from '../../secrets/index.js';
import { LIMITS } from '../limits.js';
import type { VetResult } from '../result.js';
import { contentHash, UNREAD_RULE, type Waiver } from './waivers.js';

const VERSION = 1;
const NEW_FILE = `# Findings of \`bollard vet\` that were accepted. Each lapses when its file changes.\nversion: ${VERSION}\n`;

const words = z.string().trim().min(1, 'must not be empty');
const schema = z.strictObject({
  version: z.literal(VERSION),
  waivers: z
    .array(
      z.strictObject({
        skill: words,
        rule: words,
        file: words,
        line: z.int().positive().optional(),
        sha256: z.string().regex(/^[\da-f]{64}$/, "must be the file's SHA-256"),
        reason: words,
      }),
    )
    .nullish(),
});

export function parseWaivers(text: string, file: string): Waiver[] {
  const document = parseYaml(text, file);
  if (document.value === null) return [];
  refuseNewerDocument(document, VERSION);
  return (
    validateDocument(document, schema, 'No waiver was used. `bollard waive` writes entries for you.').waivers ?? []
  );
}

export interface WaiverRequest {
  rule: string;
  file?: string;
  line?: number;
  reason: string;
}

/** One waiver for each finding of the rule in these results. */
export function draftWaivers(results: VetResult[], request: WaiverRequest): Waiver[] {
  const { rule } = request;
  const reason = maskSecrets(request.reason.trim());
  if (reason === '') throw new BollardError('a waiver needs a reason', { advice: 'Say why with --why.' });
  const drafts = results.flatMap((result) => {
    const hashes = new Map(Object.entries(result.files));
    const places =
      rule === UNREAD_RULE
        ? result.unread.filter(({ needed }) => needed)
        : result.details.filter((finding) => finding.rule === rule);
    return places
      .filter(({ file, line }) => file === (request.file ?? file) && line === (request.line ?? line))
      .map(({ file, line }) => ({
        skill: result.skill_name,
        rule,
        file,
        line,
        sha256: contentHash(file, hashes) ?? '',
        reason,
      }));
  });
  return [...new Map(drafts.map((waiver) => [JSON.stringify(waiver), waiver])).values()];
}

/** Keeps the file's other entries and its comments. */
export function appendWaivers(file: string, waivers: Waiver[]): void {
  const text = readTextIfPresent(file, LIMITS.sourceBytes) ?? '';
  parseWaivers(text, file);
  const document = parseDocument(parseYaml(text, file).value === null ? `${text}${text && '\n'}${NEW_FILE}` : text);
  if (!isSeq(document.get('waivers'))) document.set('waivers', document.createNode([]));
  for (const waiver of waivers) document.addIn(['waivers'], document.createNode(waiver));
  writeFileAtomic(file, document.toString({ lineWidth: 0, collectionStyle: 'block' }));
}

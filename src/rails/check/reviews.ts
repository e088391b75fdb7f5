// The three ways in which a person clears a finding without a run: a decision here, a signed one, and an approval.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { BollardError, isBollardError } from '../../core/errors.js';
import { sha256 } from '../../core/hash.js';
import { bollardHome } from '../../core/home.js';
import { readText } from '../../core/read-file.js';
import type { Policy } from '../policy/policy.js';
import { isDecisionFile, parseDecision, signedText, type DiffDecision } from './decision.js';
import type { FileChange } from './diff.js';
import { finding, type Finding } from './finding.js';
import { MAX_DECISION_BYTES } from './limits.js';
import type { Repository } from './repository.js';
import type { CheckOptions, Clearance } from './result.js';
import { signerOf } from './signature.js';

/** By the digest of the finding that each clears. */
export type Clearances = Map<string, Clearance>;

const clearancesOf = ({ findings, why }: DiffDecision, how: Clearance['how'], by: string): [string, Clearance][] =>
  findings.map(({ digest }) => [digest, { how, by, why }]);

export function localDecisionsFolder({ commonFolder }: Repository): string {
  return join(bollardHome(), 'decisions', sha256(commonFolder).slice(0, 16));
}

export function localClearances(repository: Repository): Clearances {
  const folder = localDecisionsFolder(repository);
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const decisions = files.map((name) =>
    parseDecision(readText(join(folder, name), MAX_DECISION_BYTES), join(folder, name)),
  );
  return new Map(decisions.flatMap((decision) => clearancesOf(decision, 'go', decision.by)));
}

export interface SignedDecisions {
  clearances: Clearances;
  /** The decisions' own files, which are not tampering. */
  accepted: Set<string>;
  problems: Finding[];
}

/** Only decisions that the change itself brings count, so an old one cannot be used again by leaving it in place. */
export function signedDecisions(files: readonly FileChange[], { signers }: Policy): SignedDecisions {
  const result: SignedDecisions = { clearances: new Map(), accepted: new Set(), problems: [] };
  for (const { path, after } of files.filter((file) => isDecisionFile(file.path))) {
    try {
      if (after !== undefined) for (const entry of verified(after, path, signers)) result.clearances.set(...entry);
      result.accepted.add(path);
    } catch (error) {
      if (!isBollardError(error)) throw error;
      const why = `This decision clears nothing: ${error.message}.`;
      result.problems.push(
        finding('not-evaluated', { level: 'note', file: path, why, fix: error.details.advice ?? '' }),
      );
    }
  }
  return result;
}

function verified(text: string, file: string, signers: Policy['signers']): [string, Clearance][] {
  const decision = parseDecision(text, file);
  const signer = signerOf(signedText(decision), decision.signature ?? '', signers);
  if (signer) return clearancesOf(decision, 'signature', signer.name);
  throw new BollardError("it was edited, or no key in the base's policy signed it", {
    advice: 'Ask one of the `signers` to run `bollard decide --diff --key FILE`.',
  });
}

/** An approval of this very commit, by someone who wrote none of the change. */
export function approvalOf(head: string | null, review: CheckOptions['review']): Clearance | undefined {
  if (!review || review.approvals.length === 0) return undefined;
  if (head === null) throw new BollardError('an approval is of a commit', { advice: 'Pass --base with --approval.' });
  const authors = new Set(review.authors.map((name) => name.trim().toLowerCase()).filter(Boolean));
  if (authors.size === 0) {
    throw new BollardError('an approval counts only when the authors are known', {
      advice: 'Pass --author for each of them.',
    });
  }
  const approval = review.approvals.find(
    ({ by, commit }) => commit.toLowerCase() === head && !authors.has(by.trim().toLowerCase()),
  );
  return approval && { how: 'approval', by: approval.by, why: `approved ${head.slice(0, 12)}` };
}

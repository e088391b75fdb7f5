import { join } from 'node:path';
import { BollardError } from '../../core/errors.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { maskDeep } from '../../secrets/index.js';
import type { Policy } from '../policy/policy.js';
import { recordedReason } from '../runs/reason.js';
import { examine, published, type IdentifiedFinding } from './check.js';
import { DECISION_VERSION, decisionFileName, DECISIONS_FOLDER, signedText, type DiffDecision } from './decision.js';
import { isFailing } from './finding.js';
import type { CheckFinding, CheckOptions } from './result.js';
import { localDecisionsFolder } from './reviews.js';
import { sign, signerOf } from './signature.js';

export interface DiffDecided {
  /** Where the decision was written. A signed one is in the repository, to be committed. */
  file: string;
  signed_by: string | null;
  cleared: CheckFinding[];
  /** Secrets, which a signature does not clear. */
  still_failing: CheckFinding[];
}

/** Records a person's go on what the change fails on. With `key` it is signed, and holds in CI too. */
export async function decideDiff(
  options: CheckOptions,
  go: { by: string; why: string; key?: string },
): Promise<DiffDecided> {
  const why = recordedReason(go.why);
  const { diff, policy, findings } = await examine(options);
  const { key } = go;
  // CI cannot see what was cleared on this machine, so a signature covers that too.
  const open = findings.filter((found) => isFailing(found) || (key !== undefined && found.cleared?.how === 'go'));
  const cleared = open.filter(({ isSecret }) => key === undefined || !isSecret);
  if (cleared.length === 0) throw nothingToClear(open);
  const decision: DiffDecision = {
    version: DECISION_VERSION,
    by: go.by,
    at: new Date().toISOString(),
    why,
    findings: listed(cleared),
  };
  const signed = key === undefined ? undefined : signAs(decision, key, policy);
  const folder = signed ? join(diff.repository.root, DECISIONS_FOLDER) : localDecisionsFolder(diff.repository);
  const file = join(folder, decisionFileName(decision));
  writeFileAtomic(file, `${JSON.stringify({ ...decision, signature: signed?.signature }, null, 2)}\n`);
  const left = signed ? open.filter(({ isSecret }) => isSecret) : [];
  return { file, signed_by: signed?.name ?? null, cleared: cleared.map(published), still_failing: left.map(published) };
}

function listed(findings: readonly IdentifiedFinding[]): DiffDecision['findings'] {
  return [
    ...new Map(findings.map(({ rule, file, digest }) => [digest, { ...maskDeep({ rule, file }), digest }])).values(),
  ];
}

function signAs(decision: DiffDecision, key: string, { signers }: Policy): { signature: string; name: string } {
  const signature = sign(signedText(decision), key);
  const signer = signerOf(signedText(decision), signature, signers);
  if (signer) return { signature, name: signer.name };
  throw new BollardError("the base's policy does not list this key", {
    file: key,
    advice: 'Nothing was recorded. The public key must already be under `signers` on the base branch.',
  });
}

function nothingToClear(open: readonly IdentifiedFinding[]): BollardError {
  if (open.length > 0)
    return new BollardError('a signature does not clear a secret', { advice: 'Remove the secret, and revoke it.' });
  return new BollardError('this change passes, so there is nothing to decide', {
    advice: 'Name the change as you did for `bollard check`: with --staged, or with --base REF.',
  });
}

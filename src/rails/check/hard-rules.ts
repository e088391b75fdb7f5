import { formatBytes } from '../../core/limits.js';
import { pauseNowAndThen } from '../../core/signals.js';
import { plural } from '../../core/values.js';
import { HOLE } from '../../shell/value.js';
import type { Hit } from '../action.js';
import { judgeChanges } from '../judge-changes.js';
import { manifestKind } from '../manifests/kinds.js';
import { placeInRepository } from '../paths/place.js';
import type { Policy } from '../policy/policy.js';
import { Allowance } from './allowance.js';
import type { Diff, FileChange } from './diff.js';
import { finding, type Finding } from './finding.js';
import { DEPENDENCY_MANIFESTS, MAX_FILE_BYTES, MAX_FINDINGS, MAX_TOTAL_BYTES } from './limits.js';
import { SUBMODULE_MODE } from './repository.js';

const SECRETS_RULE = 'no-secrets';
const isSecret = ({ rule }: Hit): boolean => rule === SECRETS_RULE;

/** Each file is judged alone, so that every hit stays tied to the exact change that made it. */
export async function hardRuleFindings(files: readonly FileChange[], policy: Policy): Promise<Finding[]> {
  const manifests = new Allowance(DEPENDENCY_MANIFESTS);
  const findings: Finding[] = [];
  for (const [index, file] of files.entries()) {
    if (findings.length >= MAX_FINDINGS) return [...findings, tooManyFindings(files.length - index)];
    await pauseNowAndThen();
    for (const found of await findingsOn(file, policy, manifests)) findings.push(found);
  }
  return findings;
}

function tooManyFindings(filesLeft: number): Finding {
  const why = `Judging stopped at ${MAX_FINDINGS} findings, with ${plural(filesLeft, 'file')} left.`;
  return finding('unread-change', { why });
}

async function findingsOn(file: FileChange, policy: Policy, manifests: Allowance): Promise<Finding[]> {
  const isManifest = file.after !== undefined && manifestKind(placeInRepository(file.path).key) !== undefined;
  if (!isManifest || manifests.admits(file.before, file.after))
    return (await hitsOn(file, policy)).map((hit) => toFinding(hit, file));
  // A text with an unknown part is not parsed, and is still searched for secrets.
  const hits = await hitsOn({ ...file, after: file.after + HOLE }, policy);
  const why = `Its dependencies were not read: ${manifests.refusal}.`;
  return hits.map((hit) => toFinding(hit.unresolved ? { ...hit, why } : hit, file));
}

async function hitsOn(file: FileChange, policy: Policy): Promise<Hit[]> {
  const hits = await judgeChanges([file], policy);
  if (file.moved === undefined || !hits.some(isSecret)) return hits;
  // A moved file is new where it arrives, but a secret that it already held is not.
  const sinceMove = await judgeChanges([{ ...file, before: file.moved }], policy);
  return [...hits.filter((hit) => !isSecret(hit)), ...sinceMove.filter(isSecret)];
}

/** A secret that one commit adds and a later one removes is still published with them. */
export async function secretsInHistory(diff: Diff, policy: Policy, known: readonly Finding[]): Promise<Finding[]> {
  const { base, head } = diff.comparison;
  if (head === null) return [];
  const commits = diff.repository.text(['rev-list', `${base}..${head}`]).split('\n');
  if (commits.length < 2) return [];
  const final = diff.tree(head);
  const passing = diff.repository
    .changesIn(commits)
    .filter(({ after }) => after && final.get(after.path)?.id !== after.id);
  const reported = new Set(known.filter((found) => found.isSecret).map(({ file }) => file));
  const files = diff.read(passing).filter(({ path }) => !reported.has(path));
  const findings = await hardRuleFindings(files, policy);
  const secrets = findings.filter((found) => found.isSecret);
  const inHistory = [...new Map(secrets.map((found) => [found.file, found])).values()].map((found) => ({
    ...found,
    line: undefined,
    subject: `history ${head}`,
    why: 'An earlier commit of this change holds a secret in this file.',
    fix: 'Revoke the secret, and rewrite those commits without it.',
  }));
  const cutShort = findings.filter(({ file }) => file === undefined);
  return [...inHistory, ...cutShort, ...unreadFindings(files.filter(({ unread }) => unread))];
}

function toFinding(hit: Hit, { path: file, binary }: FileChange): Finding {
  const { rule, why, fix, target } = hit;
  const line = binary ? undefined : hit.line;
  // A rule with nothing to quote, or with a secret that it must not, gives the place instead.
  const quote = hit.quote.startsWith(hit.path ?? file) ? '' : hit.quote;
  if (hit.unresolved) return finding('unread-change', { file, line, quote, why });
  return { rule, level: hit.soft ? 'warning' : 'error', file, line, quote, why, fix, target, isSecret: isSecret(hit) };
}

export function unreadFindings(files: readonly FileChange[]): Finding[] {
  const limits = `${formatBytes(MAX_FILE_BYTES)} for a file, or ${formatBytes(MAX_TOTAL_BYTES)} in all`;
  return files.flatMap(({ path: file, unread, mode, identity: subject }) => {
    if (unread) return [finding('unread-change', { file, subject, why: `It was not read: the limit is ${limits}.` })];
    const why = 'A submodule moved to another commit, whose content is not in this repository.';
    return mode === SUBMODULE_MODE ? [finding('not-evaluated', { level: 'note', file, why })] : [];
  });
}

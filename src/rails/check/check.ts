import { digestOf } from '../../core/hash.js';
import { pauseForSignals } from '../../core/signals.js';
import { maskDeep } from '../../secrets/index.js';
import { DEFAULT_POLICY, POLICY_FILE, type Policy } from '../policy/policy.js';
import type { Run } from '../runs/index.js';
import { isExcepted, LIFTABLE_CHECK_RULES } from '../paths/exceptions.js';
import { agentFindings } from './agents/index.js';
import { withComparison } from './comparison.js';
import { Diff, type FileChange } from './diff.js';
import { finding, isFailing, type Finding } from './finding.js';
import { hardRuleFindings, secretsInHistory, unreadFindings } from './hard-rules.js';
import { rbacFindings } from './rbac.js';
import { Repository } from './repository.js';
import type { CheckFinding, CheckOptions, CheckResult } from './result.js';
import { approvalOf, localClearances, signedDecisions, type Clearances } from './reviews.js';
import { bypassFindings, clearanceByGo, commandWarnings, runsBehind } from './runs.js';
import { skillFindings } from './skills.js';
import { softFindings } from './soft-rules.js';

/** A finding with the digest that a decision names it by. */
export type IdentifiedFinding = Finding & { digest: string };

export interface Examination {
  diff: Diff;
  policy: Policy;
  findings: IdentifiedFinding[];
}

/** The gate on a diff. Throws a BollardError when there is no diff to judge, or the base's policy is broken. */
export async function checkDiff(options: CheckOptions = {}): Promise<CheckResult> {
  const { diff, findings } = await examine(options);
  const { compared, base, head } = diff.comparison;
  const failing = findings.filter(isFailing);
  return {
    verdict: failing.length > 0 ? 'FAIL' : 'PASS',
    complete: !failing.some(({ rule }) => rule === 'unread-change'),
    compared,
    base,
    head,
    files_changed: diff.files.length,
    findings: findings.map(published),
  };
}

export function published({ rule, level, file, line, quote, why, fix, cleared }: CheckFinding): CheckFinding {
  return maskDeep({ rule, level, file, line, quote, why, fix, cleared });
}

export function examine(options: CheckOptions): Promise<Examination> {
  const repository = new Repository(options.cwd ?? process.cwd());
  return withComparison(repository, options, async (comparison) => {
    const diff = new Diff(repository, comparison);
    const policy = await policyOf(diff);
    const runs = runsBehind(diff, options.run);
    const signed = signedDecisions(diff.files, policy);
    const files = diff.files.filter(({ path }) => !signed.accepted.has(path));
    const found = [...(await findingsIn(files, diff, policy, runs, options)), ...signed.problems];
    return { diff, policy, findings: withClearances(found, diff, runs, signed.clearances, options) };
  }).finally(pauseForSignals);
}

async function policyOf(diff: Diff): Promise<Policy> {
  const text = diff.fromBase(POLICY_FILE);
  if (text === undefined) return DEFAULT_POLICY;
  const { parsePolicy } = await import('../policy/parse-policy.lazy.js');
  return parsePolicy(text, `${diff.comparison.base?.slice(0, 12)}:${POLICY_FILE}`);
}

async function findingsIn(
  files: readonly FileChange[],
  diff: Diff,
  policy: Policy,
  runs: readonly Run[],
  options: CheckOptions,
): Promise<Finding[]> {
  const hard = await hardRuleFindings(files, policy);
  const found = [
    ...hard,
    ...(await secretsInHistory(diff, policy, hard)),
    ...unreadFindings(files),
    ...(await agentFindings(files, diff.project())),
    ...(await skillFindings(diff)),
    ...(await rbacFindings(diff)),
    ...runs.flatMap(bypassFindings),
    ...runs.flatMap(commandWarnings),
    ...(await softFindings(files, diff.project(), policy, options.task)),
  ].filter(
    ({ rule, file }) => !LIFTABLE_CHECK_RULES.includes(rule) || file === undefined || !isExcepted(policy, rule, file),
  );
  const added =
    (await options.moreFindings?.(files.map(({ path, before, after, binary }) => ({ path, before, after, binary })))) ??
    [];
  return [
    ...found,
    ...repeatedWarnings(found, files, policy),
    ...added.map((more) => ({ ...more, cleared: undefined })),
  ];
}

function repeatedWarnings(
  found: readonly Finding[],
  files: readonly FileChange[],
  { softWarningLimit }: Policy,
): Finding[] {
  const warnings = found.filter(({ level }) => level === 'warning');
  if (warnings.length < softWarningLimit) return [];
  const warned = new Set(warnings.map(({ file }) => file));
  const subject = digestOf(files.filter(({ path }) => warned.has(path)).map(({ path, identity }) => [path, identity]));
  const why = `There are ${warnings.length} warnings, and the policy fails a change at ${softWarningLimit}.`;
  return [finding('repeated-warnings', { why, subject })];
}

function withClearances(
  found: readonly Finding[],
  diff: Diff,
  runs: readonly Run[],
  signed: Clearances,
  options: CheckOptions,
): IdentifiedFinding[] {
  const files = new Map(diff.files.map((file) => [file.path, file]));
  const approval = approvalOf(diff.comparison.head, options.review);
  const local = localClearances(diff.repository);
  const byGo = clearanceByGo(runs);
  return found.map((item) => {
    const file = files.get(item.file ?? '');
    const digest = digestOf([item.rule, item.file, item.subject ?? file?.identity ?? diff.comparison.to, item.detail]);
    if (item.level !== 'error') return { ...item, digest };
    const reviewed = item.isSecret ? undefined : (signed.get(digest) ?? approval);
    return { ...item, digest, cleared: item.cleared ?? reviewed ?? local.get(digest) ?? byGo(item, file) };
  });
}

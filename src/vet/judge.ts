// One target from start to verdict.
import { sha256 } from '../core/hash.js';
import { groupBy } from '../core/values.js';
import { maskSecrets } from '../secrets/index.js';
import { autoFailText, findingLines, findingsOf, isAutoFail } from './findings.js';
import type { Target } from './input/target.js';
import { readSkill } from './read/read-skill.js';
import { LOCK_FILE } from './records/paths.js';
import { UNREAD_RULE, waiverFor, type Waiver } from './records/waivers.js';
import type { Finding, Unread, VetResult, Waived } from './result.js';
import { vetRules } from './rules/index.js';
import { score } from './score.js';
import type { Skill } from './skill.js';

/** Gives a second opinion on the rules' result, as a model does. */
export type Reviewer = (skill: Skill, result: VetResult) => Promise<VetResult>;

export interface Judging {
  threshold: number;
  waivers: Waiver[];
  review?: Reviewer;
  /** The same target before a change, if it was there. */
  baseOf?: (target: Target) => Target | undefined;
}

interface Evidence {
  findings: Finding[];
  unread: Unread[];
  waived: Waived[];
}

export async function judge(target: Target, judging: Judging): Promise<VetResult> {
  const skill = await readSkill(target);
  const result = await judgeByRules(target, skill, judging);
  return judging.review ? judging.review(skill, result) : result;
}

async function judgeByRules(target: Target, skill: Skill, judging: Judging): Promise<VetResult> {
  const evidence = applyWaivers(skill, findingsOf(skill, vetRules), judging.waivers);
  const result = toResult(target, skill, evidence, judging.threshold);
  const base = result.blocked || !result.complete ? judging.baseOf?.(target) : undefined;
  if (!base) return result;
  const before = await judge(base, { threshold: judging.threshold, waivers: judging.waivers });
  const { inherited, ...remaining } = withoutInherited(evidence, before, result);
  return { ...toResult(target, skill, remaining, judging.threshold), inherited };
}

function applyWaivers(skill: Skill, findings: Finding[], waivers: Waiver[]): Evidence {
  const waived = new Map<string, Waived>();
  const stands = ({ rule, file, line, quote, why }: Omit<Waived, 'reason'>): boolean => {
    const waiver = waiverFor({ rule, file, line }, skill, waivers);
    if (waiver) waived.set(`${rule} ${file}:${line}`, { rule, file, line, quote, why, reason: waiver.reason });
    return !waiver;
  };
  const alike = groupBy(skill.unread, ({ file, reason, needed }) => [file, reason, needed].join('\0'));
  const unread = [...alike.values()].flatMap((items) => items.slice(0, 1).map(masked));
  return {
    findings: findings.filter(stands),
    unread: unread.filter(
      (item) => !item.needed || stands({ ...item, rule: UNREAD_RULE, quote: '', why: item.reason }),
    ),
    waived: [...waived.values()],
  };
}

function masked(item: Unread): Unread {
  return { ...item, reason: maskSecrets(item.reason) };
}

function withoutInherited(evidence: Evidence, before: VetResult, now: VetResult): Evidence & { inherited: Finding[] } {
  // Lines move, so a finding is known by its words. If the base passed, the change is what tipped it, and all count.
  const keyOf = ({ rule, dimension, file, quote, why }: Finding): string =>
    [rule, dimension, file, quote, why].join('\0');
  const old = before.blocked ? before.details.map(keyOf) : [];
  const isOld = (finding: Finding): boolean => {
    const index = old.indexOf(keyOf(finding));
    return index >= 0 && old.splice(index, 1).length > 0;
  };
  const inherited = evidence.findings.filter(isOld);
  const wasUnread = ({ file, reason }: Unread): boolean =>
    before.files[file] === now.files[file] &&
    before.unread.some((item) => item.needed && item.file === file && item.reason === reason);
  return {
    inherited,
    findings: evidence.findings.filter((finding) => !inherited.includes(finding)),
    unread: evidence.unread.map((item) => (wasUnread(item) ? { ...item, needed: false } : item)),
    waived: evidence.waived,
  };
}

function toResult(target: Target, skill: Skill, { findings, unread, waived }: Evidence, threshold: number): VetResult {
  const { dimensions, total, blocked } = score(findings, skill, threshold);
  const autoFail = findings.find(isAutoFail);
  const needed = unread.filter((item) => item.needed);
  // Where a repository is itself a skill, the lock file lies inside it, and cannot hold its own hash.
  const files = [...skill.hashes].filter(([path]) => path !== LOCK_FILE).sort(([a], [b]) => (a < b ? -1 : 1));
  return {
    skill_name: maskSecrets(skill.name),
    kind: skill.kind,
    path: maskSecrets(target.path),
    main_file: target.mainFile,
    score_pct: total / 100,
    gate_threshold: threshold,
    blocked,
    complete: needed.length === 0,
    auto_fail: autoFail ? autoFailText(autoFail) : null,
    dimensions,
    findings: findingLines(findings, unread),
    details: findings,
    waived,
    unread,
    capabilities: skill.capabilities.map((item) =>
      item.target ? { ...item, target: maskSecrets(item.target) } : item,
    ),
    digest: sha256(JSON.stringify(files)),
    files: Object.fromEntries(files),
  };
}

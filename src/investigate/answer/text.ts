// An answer for a terminal. Every line passes through `oneLine`, as names and messages are a client's text.
import type { Colors } from 'picocolors/types.js';
import { oneLine } from '../../core/escape.js';
import { groupBy, plural } from '../../core/values.js';
import type { Diff } from '../../rbac/diff.js';
import type { Gain } from '../../rbac/gains.js';
import { maskSecrets } from '../../secrets/index.js';
import type { Status } from '../loop/index.js';
import type { Answer, Facts } from './answer.js';
import type { FollowUp } from './follow-up.js';
import { describeCoverage } from './summary.js';
import { describeReach, identityName, listed, placeOf, shortTime, targetKey } from './words.js';

export type ShownAnswer = Facts &
  Pick<Answer, 'summary' | 'missing_evidence' | 'recommended_next_actions'> &
  Partial<FollowUp> & { status: Status; investigation_id?: string };

export type Section = [label: string, lines: readonly string[]];

const HEADINGS: Record<Status, [text: string, color: 'red' | 'green' | 'yellow']> = {
  confirmed_suspicious: ['SUSPICIOUS', 'red'],
  likely_benign: ['benign', 'green'],
  insufficient_evidence: ['UNRESOLVED', 'yellow'],
  inconclusive: ['INCONCLUSIVE', 'yellow'],
  investigation_failed: ['FAILED', 'yellow'],
};
const MAX_LINES = 12;
const MAX_WIDTH = 600;
const LABEL_WIDTH = 11;

/** A write that needs no attention takes two lines, unless `whole` is set. */
export function answerText(answer: ShownAnswer, colors: Colors, whole = false): string {
  const quiet = answer.status === 'likely_benign';
  const [heading, color] =
    quiet && answer.outcome === 'denied' ? (['DENIED', 'yellow'] as const) : HEADINGS[answer.status];
  const title = `${colors.bold(colors[color](heading))}  ${safe(`${answer.verb} ${targetKey(answer.resource)}`)}  ${colors.dim(shortTime(answer.at))}`;
  const brief = quiet && !whole && answer.gained.length === 0 && answer.outcome !== 'denied';
  return [title, `  ${safe(answer.summary)}`, ...(brief ? [] : sectionLines(sectionsOf(answer), colors))].join('\n');
}

export function sectionLines(sections: readonly Section[], colors: Colors, most = MAX_LINES): string[] {
  return sections.flatMap(([label, lines]) => {
    const shown =
      lines.length > most + 1
        ? [...lines.slice(0, most), `and ${lines.length - most} more (see --format json)`]
        : lines;
    return shown.map((line, index) => `    ${colors.dim((index === 0 ? label : '').padEnd(LABEL_WIDTH))}${safe(line)}`);
  });
}

export function gainLines(gains: readonly Gain[]): string[] {
  return [...groupBy(gains, ({ subject, via }) => `${subject} ${via}`).values()].flatMap((group) => {
    const [first] = group;
    const everything = group.filter(({ capability, names }) => capability === 'wildcard' && !names);
    const capabilities = group.map(({ capability, names }) =>
      names ? `${capability} (${listed(names)})` : capability,
    );
    const what =
      everything.length > 0 ? `wildcard, with all ${group.length - 1} that it implies` : capabilities.join(', ');
    return first ? [`${first.subject} ${placeOf(first)}: ${what}`, `↳ ${first.via}`] : [];
  });
}

export function diffText({ added, removed }: Diff): string[] {
  return [...added.map((line) => `+ ${line}`), ...removed.map((line) => `- ${line}`)];
}

function sectionsOf(answer: ShownAnswer): Section[] {
  const { gained, approval, members = {} } = answer;
  return [
    ['Actor', actorLines(answer)],
    ['Refusal', answer.refusal ? [answer.refusal] : []],
    [
      'Change',
      [
        ...diffText(answer.diff),
        ...(answer.verb === 'deletecollection' ? answer.removed.map((key) => `- ${key}`) : []),
      ],
    ],
    ['Gained', gainLines(gained)],
    [answer.applied ? 'May gain' : 'Would gain', gainLines(answer.possible)],
    ['Lost', gainLines(answer.lost)],
    [
      'Members',
      Object.entries(members).map(([group, users]) => `${group}: ${listed(users, 6) || 'none seen in the log'}`),
    ],
    ['Reach', answer.reach.map(describeReach)],
    ['Approval', gained.length > 0 ? [describeCoverage(approval)] : []],
    ['Use', useLines(answer)],
    ['Revoked', revocationLines(answer)],
    ['Missing', answer.missing_evidence],
    ['Not shown', answer.not_shown],
    ['Next', answer.recommended_next_actions],
    ['Evidence', answer.investigation_id ? [`bollard show ${answer.investigation_id.slice(0, 16)}`] : []],
  ];
}

function actorLines({ actor, impersonated, source_ip, user_agent }: ShownAnswer): string[] {
  const origin = [source_ip && `from ${source_ip}`, user_agent && `with ${user_agent.split(' ')[0]}`];
  return [
    [identityName(actor), ...origin].filter(Boolean).join(' '),
    ...(impersonated ? [`impersonating ${identityName(impersonated)}`] : []),
  ];
}

function useLines({ gained, use }: ShownAnswer): string[] {
  if (!use || gained.length === 0) return [];
  if (use.length === 0) return ['none in this log'];
  return use.map(
    ({ user, request, count, first_at }) =>
      `${user}: ${request}, ${count > 1 ? `${count} times from` : 'at'} ${shortTime(first_at)}`,
  );
}

function revocationLines({ gained, revoked }: ShownAnswer): string[] {
  if (!revoked || gained.length === 0) return [];
  const lines = [...groupBy(revoked, ({ at, by }) => `by ${by} at ${shortTime(at)}`)].map(
    ([when, losses]) => `${losses.length >= gained.length ? 'all' : plural(losses.length, 'gain')}, ${when}`,
  );
  return lines.length > 0 ? lines : ['not in this log'];
}

export function safe(text: string): string {
  return oneLine(maskSecrets(text), MAX_WIDTH);
}

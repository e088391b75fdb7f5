// Phrases that the answer, the approvals and what-if share.
import { groupBy } from '../../core/values.js';
import { meaningOf } from '../../rbac/capabilities.js';
import type { Gain } from '../../rbac/gains.js';
import { objectKey } from '../../rbac/objects.js';
import type { Reach } from '../../rbac/reach.js';
import { UNKNOWN_TIME, type Identity, type WriteTarget } from '../sources/events.js';

/** `a, b and c`, or `a, b, c and 4 more`. Repeats are dropped. */
export function listed(items: readonly string[], most = 3): string {
  const unique = [...new Set(items)];
  const shown = unique.length > most + 1 ? [...unique.slice(0, most), `${unique.length - most} more`] : unique;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join('');
}

export function shortTime(time: string): string {
  return time === UNKNOWN_TIME ? 'an unknown time' : `${time.slice(0, 19)}Z`;
}

/** With `*` for the name of a deletecollection, or of a create that was refused before it was read. */
export function targetKey(target: WriteTarget): string {
  return objectKey({ ...target, name: target.name ?? '*' });
}

export function identityName({ username, arns }: Identity): string {
  return arns?.[0] && arns[0] !== username ? `${arns[0]} (as ${username})` : username;
}

export function placeOf({ namespace }: Pick<Gain, 'namespace'>): string {
  return namespace === undefined ? 'across the cluster' : `in ${namespace}`;
}

/** `User:ana can now read secrets in payments`, with `can` as given. */
export function describeGains(gains: readonly Gain[], can: string): string {
  const bySubject = [...groupBy(gains, (gain) => `${placeOf(gain)} ${gain.subject}`).values()];
  const alike = [...groupBy(bySubject, abilities)];
  const phrases = alike
    .slice(0, 2)
    .map(([what, groups]) => `${listed(groups.flat().map(({ subject }) => subject))} ${can} ${what}`);
  return phrases.join(', and ') + (alike.length > 2 ? ', among other gains' : '');
}

function abilities(gains: readonly Gain[]): string {
  const everything = gains.filter(({ capability, names }) => capability === 'wildcard' && !names);
  const phrase = ({ capability, names }: Gain): string =>
    meaningOf(capability) + (names ? ` (only ${listed(names)})` : '');
  return `${listed((everything.length > 0 ? everything : gains).map(phrase), 5)} ${placeOf(gains[0] ?? {})}`;
}

export function describeReach({ subject, steps }: Reach): string {
  return [subject, ...steps.map(({ capability, scope, becomes }) => `(${capability}, ${scope}) → ${becomes}`)].join(
    ' ',
  );
}

import type { LabelSelector, Labels } from './objects.js';

type Requirement = NonNullable<LabelSelector['matchExpressions']>[number];

export function selectorMatches(selector: LabelSelector, labels: Labels = {}): boolean {
  const valueOf = (key: string): string | undefined => (Object.hasOwn(labels, key) ? labels[key] : undefined);
  return (
    Object.entries(selector.matchLabels ?? {}).every(([key, value]) => valueOf(key) === value) &&
    (selector.matchExpressions ?? []).every((requirement) => meets(requirement, valueOf(requirement.key)))
  );
}

function meets({ operator, values = [] }: Requirement, value: string | undefined): boolean {
  const among = value !== undefined && values.includes(value);
  if (operator === 'In') return among;
  if (operator === 'NotIn') return !among;
  return operator === 'Exists' ? value !== undefined : operator === 'DoesNotExist' && value === undefined;
}

/** A `labelSelector` query, such as `tier=web,env in (a,b),!legacy`. Undefined when it is not understood. */
export function parseSelector(query: string): LabelSelector | undefined {
  const terms = query.match(/(?:[^,(]|\([^()]*\))+/g) ?? [];
  const matchExpressions = terms.map((term) => parseRequirement(term.trim()));
  return matchExpressions.every((requirement) => requirement !== undefined) ? { matchExpressions } : undefined;
}

function parseRequirement(term: string): Requirement | undefined {
  const [, not, bareKey] = /^(!?) *([\w./-]+)$/.exec(term) ?? [];
  if (bareKey) return { key: bareKey, operator: not ? 'DoesNotExist' : 'Exists' };
  const [, key, operator, values = ''] =
    /^([\w./-]+) *(==?|!=) *([\w.:@-]*)$/.exec(term) ?? /^([\w./-]+) +(in|notin) *\(([^()]*)\)$/.exec(term) ?? [];
  if (!key) return undefined;
  const negated = operator === '!=' || operator === 'notin';
  return { key, operator: negated ? 'NotIn' : 'In', values: values.split(',').map((value) => value.trim()) };
}

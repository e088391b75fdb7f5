// An object as lines of text, so that two versions can be compared and shown.
import { canonicalJson } from '../core/canonical-json.js';
import { isBinding, roleKeyOf, type PolicyRule, type RbacObject } from './objects.js';
import { SetMap } from './set-map.js';

export interface Diff {
  added: string[];
  removed: string[];
}

/** Groups times resources times names, past which a rule is shown whole. */
const MAX_TARGETS_PER_RULE = 2000;

/** Rules are compared by what they allow, so one that is only split or reordered does not show. */
export function diffObjects(before: RbacObject | undefined, after: RbacObject | undefined): Diff {
  const [earlier, later] = [verbsByTarget(before), verbsByTarget(after)];
  const others = diffLines(otherLines(before), otherLines(after));
  return {
    added: [...rulesOnlyIn(later, earlier), ...others.added],
    removed: [...rulesOnlyIn(earlier, later), ...others.removed],
  };
}

export function diffLines(before: readonly string[], after: readonly string[]): Diff {
  const [earlier, later] = [new Set(before), new Set(after)];
  return { added: after.filter((line) => !earlier.has(line)), removed: before.filter((line) => !later.has(line)) };
}

export function describeRule(rule: PolicyRule): string {
  return `${rule.verbs.join(', ')} on ${targetsOf(rule).join(', ')}`;
}

function rulesOnlyIn(these: SetMap<string, string>, others: SetMap<string, string>): string[] {
  return [...these.keys()].flatMap((target) => {
    const verbs = [...these.get(target)].filter((verb) => !others.get(target).has(verb));
    return verbs.length > 0 ? `rule ${verbs.join(', ')} on ${target}` : [];
  });
}

function verbsByTarget(object: RbacObject | undefined): SetMap<string, string> {
  const verbs = new SetMap<string, string>();
  for (const rule of object && !isBinding(object) ? object.rules : []) {
    const targets = targetsOf(rule);
    const ruleVerbs = rule.verbs.length * targets.length > MAX_TARGETS_PER_RULE ? [rule.verbs.join(', ')] : rule.verbs;
    for (const target of targets) for (const verb of ruleVerbs) verbs.add(target, verb);
  }
  return verbs;
}

function targetsOf({ apiGroups = [], resources = [], resourceNames, nonResourceURLs = [] }: PolicyRule): string[] {
  const named = resourceNames ? ` named ${resourceNames.join(', ')}` : '';
  if (apiGroups.length * resources.length * (resourceNames?.length ?? 1) > MAX_TARGETS_PER_RULE)
    return [`${resources.join(', ')} in ${apiGroups.join(', ')}${named}`];
  const qualified = apiGroups.flatMap((group) =>
    resources.map((resource) => qualifiedResource(resource, group) + named),
  );
  return [...qualified, ...nonResourceURLs];
}

/** As kubectl spells it: `deployments.apps/scale`. */
export function qualifiedResource(resource: string, group: string): string {
  const [base, ...subresource] = resource.split('/');
  return [group ? `${base}.${group}` : base, ...subresource].join('/');
}

function otherLines(object: RbacObject | undefined): string[] {
  if (!object) return [];
  const labels = Object.entries(object.labels ?? {}).map(([key, value]) => `label ${key}=${value}`);
  if (isBinding(object))
    return [`role ${roleKeyOf(object)}`, ...object.subjects.map((subject) => `subject ${subject}`), ...labels];
  const selectors = (object.aggregates ?? []).map(({ matchLabels, matchExpressions = [] }) =>
    canonicalJson({ matchLabels, matchExpressions: matchExpressions.length > 0 ? matchExpressions : undefined }),
  );
  return [...selectors.map((selector) => `aggregates ${selector}`), ...labels];
}

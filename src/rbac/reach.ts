// Indirect reach: who can run as a service account holds what that account holds.
import { nameIn, type Capability, type Holdings } from './capabilities.js';
import type { Gain } from './gains.js';
import { objectKey } from './objects.js';
import { CLUSTER, type Rbac } from './rbac.js';
import { isAllowed } from './authorize.js';
import {
  accountNamespace,
  MASTERS,
  SERVICE_ACCOUNTS,
  userSubject,
  withImpliedGroups,
  type Subject,
} from './subjects.js';

export interface ReachStep {
  capability: Capability;
  scope: string;
  /** The subject that this step acts as, or `cluster-admin` for the last. */
  becomes: string;
}

/** A shortest way from a subject to the access of cluster-admin. */
export interface Reach {
  subject: Subject;
  steps: ReachStep[];
}

const ADMIN = 'cluster-admin';
/** Each gives the credentials of any service account in its scope. */
const TAKEOVERS: Capability[] = [
  'create-tokens',
  'impersonate',
  'create-workloads',
  'read-secrets',
  'pod-exec',
  'inject-containers',
  'node-proxy',
];
const LAST_STEPS: Capability[] = ['wildcard', 'bind', 'escalate', 'impersonate'];

/** The shortest path for each subject that has one, starting with a capability that it gained. */
export function reachOf(rbac: Rbac, gains: readonly Gain[]): Reach[] {
  const search = new Search(rbac);
  const shortest = new Map<Subject, ReachStep[]>();
  for (const gain of gains) {
    const steps = search.from(gain);
    if (steps && steps.length < (shortest.get(gain.subject)?.length ?? Infinity)) shortest.set(gain.subject, steps);
  }
  return [...shortest].map(([subject, steps]) => ({ subject, steps }));
}

/** One capability in one place. */
type Power = Pick<Gain, 'capability' | 'namespace' | 'names'>;

class Search {
  private readonly paths = new Map<string, ReachStep[] | undefined>();
  private privileged?: Subject[];

  constructor(private readonly rbac: Rbac) {}

  from(gain: Gain): ReachStep[] | undefined {
    const last = this.lastStep(gain.subject, gain);
    if (last) return [last];
    if (!TAKEOVERS.includes(gain.capability)) return undefined;
    const key = placeOf(gain);
    if (!this.paths.has(key)) this.paths.set(key, this.breadthFirst(gain));
    return this.paths.get(key)?.map((step, index) => (index === 0 ? stepOf(gain, step.becomes) : step));
  }

  private breadthFirst(start: Power): ReachStep[] | undefined {
    const queue = [{ power: start, steps: [] as ReachStep[] }];
    const [places, subjects] = [new Set([placeOf(start)]), new Set<Subject>()];
    for (const { power, steps } of queue) {
      for (const subject of this.takenOverBy(power)) {
        if (subjects.has(subject)) continue;
        subjects.add(subject);
        const path = [...steps, stepOf(power, subject)];
        for (const next of this.powersOf(subject)) {
          const last = this.lastStep(subject, next);
          if (last) return [...path, last];
          if (!TAKEOVERS.includes(next.capability) || places.has(placeOf(next))) continue;
          places.add(placeOf(next));
          queue.push({ power: next, steps: path });
        }
      }
    }
    return undefined;
  }

  private lastStep(subject: Subject, power: Power): ReachStep | undefined {
    if (power.namespace !== undefined || !LAST_STEPS.includes(power.capability)) return undefined;
    return this.opensEverything(subject, power) ? stepOf(power, ADMIN) : undefined;
  }

  private opensEverything(subject: Subject, { capability, names }: Power): boolean {
    if (capability === 'wildcard') return !names;
    if (capability === 'impersonate') {
      const masters = { verb: 'impersonate', group: '', resource: 'groups', name: MASTERS.slice('Group:'.length) };
      if (names) return names.includes(nameIn(masters, masters.name));
      return subject.startsWith('IAM:') || isAllowed(this.rbac, withImpliedGroups(subject), masters);
    }
    return !names || names.includes(`clusterroles/${ADMIN}`);
  }

  private takenOverBy({ capability, namespace, names }: Power): Subject[] {
    const inScope =
      namespace === undefined ? this.privilegedSubjects() : [...this.rbac.accountsIn(namespace), SERVICE_ACCOUNTS];
    if (!names) return inScope.filter((subject) => subject === SERVICE_ACCOUNTS || accountNamespace(subject)).sort();
    // Which account a named secret or pod belongs to is not in any RBAC object.
    if (capability !== 'impersonate' && capability !== 'create-tokens') return [];
    return names.flatMap((entry) => {
      const [resource, name] = [entry.slice(0, entry.indexOf('/')), entry.slice(entry.indexOf('/') + 1)];
      if (resource === 'users') return userSubject(name);
      if (resource === 'groups') return `Group:${name}`;
      if (namespace !== undefined) return `ServiceAccount:${namespace}/${name}`;
      return inScope.filter((subject) => subject.startsWith('ServiceAccount:') && subject.endsWith(`/${name}`));
    });
  }

  private powersOf(subject: Subject): Power[] {
    const identity = withImpliedGroups(subject);
    const namespaces = new Set([CLUSTER, ...identity.flatMap((member) => [...this.rbac.namespacesOf(member)].sort())]);
    return [...namespaces].flatMap((namespace) => powersIn(this.rbac.holdings(identity, namespace), namespace));
  }

  /** With every account one step away, only those that hold a last step can be on a shortest path. */
  private privilegedSubjects(): Subject[] {
    this.privileged ??= [...this.rbac.clusterRoles()]
      .filter((role) => LAST_STEPS.some((capability) => this.rbac.holdingsOfRole(role, true).has(capability)))
      .flatMap((role) => [...this.rbac.clusterBindingsTo(objectKey(role))])
      .flatMap((binding) => binding.subjects);
    return this.privileged;
  }
}

function powersIn(holdings: Holdings, namespace: string): Power[] {
  return [...LAST_STEPS, ...TAKEOVERS].flatMap((capability) => {
    const extent = holdings.get(capability);
    return extent
      ? { capability, namespace: namespace || undefined, names: extent === 'all' ? undefined : [...extent] }
      : [];
  });
}

function placeOf({ capability, namespace = CLUSTER, names }: Power): string {
  return names ? `${namespace} ${capability} ${names.join()}` : namespace;
}

function stepOf({ capability, namespace }: Power, becomes: string): ReachStep {
  return { capability, scope: namespace ?? 'cluster', becomes };
}

import { capabilityUsedBy } from '../../rbac/capabilities.js';
import type { ResourceAccess } from '../../rbac/rules.js';
import { emptyBatch, type AuditBatch, type Identity, type Origin, type SensitiveRequest } from './events.js';
import { fieldsOf, statusCodeOf, textOf, timestampOf, type Fields } from './fields.js';
import { readIdentity } from './identity.js';
import { MAX_CACHED_CALLERS } from './limits.js';
import { readArrival, readWriteEvent, WRITE_VERBS } from './write-event.js';

const HOUSEKEEPING = /^(?:leases|events|endpoints|endpointslices)$|(?:reviews|\/status)$/;

/** Whether a request exercises a dangerous capability, or is a write, which `wildcard` would allow. */
export function isSensitive(access: ResourceAccess): boolean {
  return WRITE_VERBS.has(access.verb) ? !HOUSEKEEPING.test(access.resource) : capabilityUsedBy(access) !== undefined;
}

export function succeeded(code = 0): boolean {
  return code >= 100 && code < 300;
}

/** Keeps what matters of each audit event, until the batch is taken. */
export class Collector {
  batch = emptyBatch();
  private readonly knownMemberships = new Set<string>();

  take(): AuditBatch {
    const { batch } = this;
    this.batch = emptyBatch();
    return batch;
  }

  addEvent(event: Fields, origin: Origin): void {
    this.batch.events++;
    const write = readWriteEvent(event, origin);
    if (write) this.batch.writes.push(write);
    const arrival = readArrival(event);
    if (arrival) this.batch.arrivals.push(arrival);
    const user = readIdentity(event.user);
    this.addCaller(user, origin.cluster);
    if (succeeded(statusCodeOf(event.responseStatus))) this.addRequests(event, user, origin);
  }

  addCaller({ username, groups }: Identity, cluster?: string): void {
    const key = `${cluster}\n${username}\n${groups.join('\n')}`;
    if (groups.length === 0 || this.knownMemberships.has(key)) return;
    if (this.knownMemberships.size >= MAX_CACHED_CALLERS) this.knownMemberships.clear();
    this.knownMemberships.add(key);
    this.batch.memberships.push({ cluster, username, groups });
  }

  addRequest(
    { cluster, auditId, at, user }: Omit<SensitiveRequest, keyof ResourceAccess>,
    access: ResourceAccess,
  ): void {
    // Field by field, because a spread is several times slower, and this runs for one event in ten.
    const { verb, group, resource, namespace, name } = access;
    this.batch.requests.push({ cluster, auditId, at, user, verb, group, resource, namespace, name });
  }

  private addRequests(event: Fields, user: Identity, { cluster }: Origin): void {
    const access = accessOf(textOf(event.verb) ?? '', fieldsOf(event.objectRef));
    const impersonated = event.impersonatedUser ? readIdentity(event.impersonatedUser) : undefined;
    const sensitive = access.resource !== '' && isSensitive(access);
    const at = sensitive || impersonated ? timestampOf(event.requestReceivedTimestamp) : undefined;
    if (!at) return;
    const auditId = textOf(event.auditID) ?? '';
    if (sensitive) this.addRequest({ cluster, auditId, at, user: impersonated ?? user }, access);
    if (impersonated) this.addRequest({ cluster, auditId, at, user }, impersonationOf(impersonated));
  }
}

export function accessOf(verb: string, { apiGroup, resource, subresource, namespace, name }: Fields): ResourceAccess {
  const base = textOf(resource) ?? '';
  const part = textOf(subresource);
  return {
    verb,
    group: textOf(apiGroup) ?? '',
    resource: part ? `${base}/${part}` : base,
    namespace: textOf(namespace),
    name: textOf(name),
  };
}

function impersonationOf({ username }: Identity): ResourceAccess {
  const [, namespace, account] = /^system:serviceaccount:([^:]+):([^:]+)$/.exec(username) ?? [];
  const whom = account
    ? { resource: 'serviceaccounts', namespace, name: account }
    : { resource: 'users', name: username };
  return { verb: 'impersonate', group: '', ...whom };
}

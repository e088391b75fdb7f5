// Requests as text, which crosses between threads and goes to disk at a fraction of the cost of objects.
// Each line is the caller's JSON, a tab and the request's JSON, so a line can be passed over without a parse.
import { memoiseByObject } from '../../core/memoise.js';
import type { Identity, SensitiveRequest } from './events.js';

export type Caller = Pick<SensitiveRequest, 'cluster' | 'user'>;

type Fields = [
  auditId: string,
  at: string,
  verb: string,
  group: string,
  resource: string,
  namespace: string,
  name: string,
];

const userJson = memoiseByObject((user: Identity) => JSON.stringify({ user }));

export function packRequests(requests: readonly SensitiveRequest[]): string {
  let text = '';
  for (const request of requests) {
    const { auditId, at, verb, group, resource, namespace = '', name = '' } = request;
    const fields: Fields = [auditId, at, verb, group, resource, namespace, name];
    text += `${callerJson(request)}\t${JSON.stringify(fields)}\n`;
  }
  return text;
}

/** The requests for which `callerOf`, given the JSON of a `Caller`, returns one. */
export function* unpackRequests(
  text: string,
  callerOf: (json: string) => Caller | undefined,
): Generator<SensitiveRequest> {
  for (const line of text.split('\n').slice(0, -1)) {
    const tab = line.indexOf('\t');
    const caller = callerOf(line.slice(0, tab));
    if (!caller) continue;
    const [auditId, at, verb, group, resource, namespace, name] = JSON.parse(line.slice(tab)) as Fields;
    const { cluster, user } = caller;
    yield {
      cluster,
      user,
      auditId,
      at,
      verb,
      group,
      resource,
      namespace: namespace || undefined,
      name: name || undefined,
    };
  }
}

function callerJson({ cluster, user }: Caller): string {
  return cluster === undefined ? userJson(user) : JSON.stringify({ cluster, user });
}

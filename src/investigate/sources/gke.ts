// A Cloud Audit Logs entry, turned back into the event that it was made from.
import { isRecord } from '../../core/values.js';
import type { Origin } from './events.js';
import { fieldsOf, textOf, type Fields } from './fields.js';

/** google.rpc.Code, by its number. */
const HTTP_STATUS = [200, 504, 500, 400, 504, 404, 409, 403, 429, 400, 409, 400, 501, 500, 503, 500, 401];

/** Undefined for an entry of another Google service. */
export function readGkeEntry(entry: Fields): { event: Fields; origin: Origin } | undefined {
  const payload = fieldsOf(entry.protoPayload);
  const method = textOf(payload.methodName) ?? '';
  if (!method.startsWith('io.k8s.')) return undefined;
  const { principalEmail, principalSubject, authoritySelector } = fieldsOf(payload.authenticationInfo);
  const { callerIp, callerSuppliedUserAgent } = fieldsOf(payload.requestMetadata);
  const operation = fieldsOf(entry.operation);
  const { code = 0, message } = fieldsOf(payload.status);
  const verb = method.slice(method.lastIndexOf('.') + 1);
  const unfinished = operation.first === true && operation.last !== true && !isRecord(payload.response) && code === 0;
  const event = {
    auditID: operation.id ?? entry.insertId,
    stage: unfinished ? 'ResponseStarted' : 'ResponseComplete',
    verb,
    user: { username: principalEmail ?? principalSubject },
    impersonatedUser: textOf(authoritySelector) && { username: authoritySelector },
    sourceIPs: [callerIp],
    userAgent: callerSuppliedUserAgent,
    objectRef: referenceOf(textOf(payload.resourceName) ?? ''),
    responseStatus: { code: typeof code === 'number' ? HTTP_STATUS[code] : undefined, message },
    requestObject: payload.request,
    responseObject: payload.response,
    requestReceivedTimestamp: entry.timestamp,
    annotations: entry.labels,
  };
  return { event, origin: { provider: 'gke', cluster: clusterOf(entry) } };
}

/** From `GROUP/VERSION/[namespaces/NS/]RESOURCE[/NAME[/SUBRESOURCE]]`. */
function referenceOf(resourceName: string): Fields {
  const [group, , ...path] = resourceName.split('/');
  const namespace = path[0] === 'namespaces' ? path[1] : undefined;
  const [resource, name, subresource] = namespace && path.length > 2 ? path.slice(2) : path;
  return { apiGroup: group === 'core' ? '' : group, namespace, resource, name, subresource };
}

function clusterOf(entry: Fields): string | undefined {
  const { project_id, location, cluster_name } = fieldsOf(fieldsOf(entry.resource).labels);
  return textOf(cluster_name) && [project_id, location, cluster_name].filter(textOf).join('/');
}

// Audit events in the API server's own layout, and each cloud's way of delivering them.
import { gzipSync } from 'node:zlib';

export const START = '2026-03-02T09:00:00Z';
const RBAC = 'rbac.authorization.k8s.io';

/** Makes events a minute apart, with rising resource versions. Options replace fields of the event. */
export function eventMaker(start = START) {
  let count = 0;

  function request(username, verb, objectRef, { groups = [], code = 200, query = '', ...more } = {}) {
    const at = Date.parse(start) + ++count * 60_000;
    const time = (offset) => new Date(at + offset).toISOString().replace('Z', '000Z');
    const { apiGroup, namespace, resource, name, subresource } = objectRef;
    const path = [
      apiGroup ? `apis/${apiGroup}/v1` : 'api/v1',
      namespace && `namespaces/${namespace}`,
      resource,
      verb !== 'create' && name,
      subresource,
    ];
    return {
      kind: 'Event',
      apiVersion: 'audit.k8s.io/v1',
      level: more.requestObject || more.responseObject ? 'RequestResponse' : 'Metadata',
      auditID: `00000000-0000-4000-8000-${String(count).padStart(12, '0')}`,
      stage: 'ResponseComplete',
      requestURI: `/${path.filter(Boolean).join('/')}${query}`,
      verb,
      user: { username, groups: [...groups, 'system:authenticated'] },
      impersonatedUser: undefined,
      sourceIPs: ['192.0.2.10'],
      userAgent: 'kubectl/v1.34.3 (linux/amd64)',
      objectRef: { resource, namespace, name, apiGroup, apiVersion: 'v1', subresource },
      responseStatus: { metadata: {}, code },
      requestObject: undefined,
      responseObject: undefined,
      requestReceivedTimestamp: time(0),
      stageTimestamp: time(8),
      annotations: { 'authorization.k8s.io/decision': code === 403 ? 'forbid' : 'allow' },
      ...more,
    };
  }

  function write(username, verb, object, { code = verb === 'create' ? 201 : 200, ...options } = {}) {
    const { kind, metadata } = object;
    const reference = {
      resource: `${kind.toLowerCase()}s`,
      apiGroup: kind === 'ConfigMap' ? undefined : RBAC,
      namespace: metadata.namespace,
      name: metadata.name,
    };
    const stored = { ...object, metadata: { resourceVersion: String(1001 + count), ...metadata } };
    const status = { kind: 'Status', apiVersion: 'v1', status: code < 300 ? 'Success' : 'Failure' };
    const deletes = verb.startsWith('delete');
    const requestObject = deletes ? { kind: 'DeleteOptions' } : verb === 'patch' ? {} : object;
    return request(username, verb, reference, {
      code,
      requestObject,
      responseObject: deletes || code >= 300 ? status : stored,
      ...options,
    });
  }

  return { request, write };
}

const json = JSON.stringify;
const indented = (value) => json(value, null, 2);
const base64 = (bytes) => Buffer.from(bytes).toString('base64');
export const asLines = (values) => values.map((value) => `${json(value)}\n`).join('');

const RPC_CODES = { 400: 3, 403: 7, 404: 5, 409: 10, 422: 3 };

export function gkeEntry(event, cluster = 'prod') {
  const { apiGroup, namespace, resource, name, subresource } = event.objectRef ?? {};
  const typed = (body) => body && { '@type': 'k8s.io/Object', ...body };
  const isDryRun = event.requestURI.includes('dryRun=') || event.requestObject?.dryRun;
  const { code, message } = event.responseStatus;
  return {
    insertId: event.auditID,
    labels: { ...event.annotations, ...(isDryRun && { 'command.gke.io/dryRun': 'All' }) },
    logName: 'projects/acme/logs/cloudaudit.googleapis.com%2Factivity',
    operation: { id: event.auditID, producer: 'k8s.io', first: true, last: true },
    protoPayload: {
      serviceName: 'k8s.io',
      methodName: `io.k8s.${apiGroup === RBAC ? 'authorization.rbac' : (apiGroup ?? 'core')}.v1.${resource}.${event.verb}`,
      resourceName: [apiGroup ?? 'core', 'v1', namespace && `namespaces/${namespace}`, resource, name, subresource]
        .filter(Boolean)
        .join('/'),
      status: code < 300 ? {} : { code: RPC_CODES[code], message },
      authenticationInfo: { principalEmail: event.user.username, authoritySelector: event.impersonatedUser?.username },
      requestMetadata: { callerIp: event.sourceIPs[0], callerSuppliedUserAgent: event.userAgent },
      request: typed(event.requestObject),
      response: typed(event.responseObject),
    },
    resource: { type: 'k8s_cluster', labels: { project_id: 'acme', location: 'europe-west1', cluster_name: cluster } },
    timestamp: event.requestReceivedTimestamp,
  };
}

export const pubSubPush = (event) => ({
  message: { data: base64(json(gkeEntry(event))), messageId: event.auditID },
  subscription: 'projects/acme/subscriptions/audit',
});

const STREAM = 'kube-apiserver-audit-1f2e';
const LOG_GROUP = '/aws/eks/prod/cluster';
const logEvent = (event) => ({ timestamp: Date.parse(event.stageTimestamp), message: json(event) });

/** The gzipped message of a CloudWatch Logs subscription. */
export const subscription = (events, more = {}) =>
  gzipSync(
    json({
      messageType: 'DATA_MESSAGE',
      owner: '111122223333',
      logGroup: LOG_GROUP,
      logStream: STREAM,
      logEvents: events.map(logEvent),
      ...more,
    }),
  );

const AKS_ID = '/SUBSCRIPTIONS/0000/RESOURCEGROUPS/ACME/PROVIDERS/MICROSOFT.CONTAINERSERVICE/MANAGEDCLUSTERS/PROD';
const aksRecord = (event) => ({ category: 'kube-audit', resourceId: AKS_ID, properties: { log: `${json(event)}\n` } });

const aksRow = (event, cell = (value) => value) => ({
  AuditId: event.auditID,
  Level: event.level,
  Stage: event.stage,
  Verb: event.verb,
  RequestUri: event.requestURI,
  User: cell(event.user),
  SourceIps: cell(event.sourceIPs),
  UserAgent: event.userAgent,
  ObjectRef: cell(event.objectRef ?? null),
  ResponseStatus: cell(event.responseStatus ?? null),
  RequestObject: cell(event.requestObject ?? null),
  ResponseObject: cell(event.responseObject ?? null),
  Annotations: cell(event.annotations ?? null),
  RequestReceivedTime: event.requestReceivedTimestamp,
  StageReceivedTime: event.stageTimestamp,
  _ResourceId: AKS_ID.toLowerCase(),
});

const answered = (events) => events.filter(({ stage }) => stage === 'ResponseComplete');
const halves = (events) => [events.slice(0, events.length >> 1), events.slice(events.length >> 1)];
const field = (name, value) => ({ field: name, value });

/** Each gives a file's content for a list of events. */
export const FORMATS = {
  'native log': asLines,
  'native log, gzip': (events) => gzipSync(asLines(events)),
  'native, indented': (events) => events.map(indented).join('\n'),
  'webhook batches': (events) => asLines(halves(events).map((items) => ({ kind: 'EventList', items }))),
  'GKE gcloud logging read': (events) =>
    indented(
      answered(events)
        .map((event) => gkeEntry(event))
        .reverse(),
    ),
  'GKE storage sink': (events) => asLines(answered(events).map((event) => gkeEntry(event))),
  'GKE Pub/Sub': (events) => asLines(answered(events).map(pubSubPush)),
  'EKS filter-log-events': (events) =>
    indented({
      events: events.map((event) => ({ logStreamName: STREAM, ...logEvent(event) })),
      searchedLogStreams: [{ logStreamName: STREAM }],
    }),
  'EKS Logs Insights': (events) =>
    indented({
      results: events.map((event) => [field('@message', json(event)), field('@log', `111122223333:${LOG_GROUP}`)]),
      statistics: { recordsMatched: events.length },
    }),
  'EKS S3 export': (events) =>
    gzipSync(events.map((event) => `${event.stageTimestamp.slice(0, 23)}Z ${json(event)}\n`).join('')),
  'EKS Lambda': (events) => json({ awslogs: { data: base64(subscription(events)) } }),
  'EKS Kinesis': (events) =>
    json({ Records: halves(events).map((half) => ({ kinesis: { data: base64(subscription(half)) } })) }),
  'EKS Firehose to S3': (events) => Buffer.concat(halves(events).map((half) => subscription(half))),
  'EKS Firehose to HTTP': (events) =>
    json({
      requestId: 'r-1',
      timestamp: 0,
      records: halves(events).map((half) => ({ data: base64(subscription(half)) })),
    }),
  'AKS Event Hubs': (events) => `\ufeff${indented({ records: events.map(aksRecord) })}`,
  'AKS storage account': (events) => asLines(events.map(aksRecord)),
  'AKS AzureDiagnostics': (events) =>
    json(events.map((event) => ({ Category: 'kube-audit', ResourceId: AKS_ID, log_s: json(event) }))),
  'AKS AKSAudit rows': (events) => asLines(events.map((event) => aksRow(event))),
  'AKS query API': (events) => {
    const rows = events.map((event) => aksRow(event, json));
    return json({
      tables: [{ columns: Object.keys(rows[0]).map((name) => ({ name })), rows: rows.map(Object.values) }],
    });
  },
};

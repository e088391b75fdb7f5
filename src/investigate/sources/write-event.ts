// Reads an audit.k8s.io Event as a write to an RBAC object.
import { isBollardError } from '../../core/errors.js';
import { digestOf } from '../../core/hash.js';
import { isRecord } from '../../core/values.js';
import { isNamespaced, RBAC_GROUP, RBAC_KINDS, RESOURCE_OF_KIND } from '../../rbac/objects.js';
import { readRbacObject } from '../../rbac/read-object.js';
import { AWS_AUTH, readIamMappings } from './aws-auth.js';
import {
  UNKNOWN_TIME,
  type Arrival,
  type Origin,
  type WriteEvent,
  type WriteTarget,
  type WriteVerb,
} from './events.js';
import { fieldsOf, statusCodeOf, textOf, textsOf, timestampOf, type Fields } from './fields.js';
import { readIdentity } from './identity.js';

export const WRITE_VERBS: ReadonlySet<string> = new Set(['create', 'update', 'patch', 'delete', 'deletecollection']);
const KIND_OF_RESOURCE = new Map<unknown, WriteTarget['kind']>(
  RBAC_KINDS.map((kind) => [RESOURCE_OF_KIND[kind], kind]),
);
const AKS_SKIPPED_BODY = 'skipped-too-big-size-object';
const MAX_TEXT_LENGTH = 2000;
const CREATION_SLACK_MS = 2000;

type Content = Pick<
  WriteEvent,
  'object' | 'mappings' | 'removes' | 'collection' | 'bodies' | 'resourceVersion' | 'modifiedAt' | 'creates'
>;

/** Undefined for any other event, and for the stages before a request is answered. */
export function readWriteEvent(event: Fields, origin: Origin): WriteEvent | undefined {
  const target = targetOf(event);
  if (!target || event.stage === 'RequestReceived' || event.stage === 'ResponseStarted') return undefined;
  const verb = event.verb as WriteVerb;
  const { message } = fieldsOf(event.responseStatus);
  const outcome = outcomeOf(event);
  const at = timestampOf(event.requestReceivedTimestamp) ?? timestampOf(event.stageTimestamp) ?? UNKNOWN_TIME;
  const content =
    outcome === 'applied' ? storedContent(event, target, at) : requestedContent(event, withPrefix(event, target));
  const write = {
    at,
    completedAt: timestampOf(event.stageTimestamp) ?? at,
    verb,
    target: { ...target, name: content.object?.name ?? target.name },
    actor: readIdentity(event.user),
    impersonated: isRecord(event.impersonatedUser) ? readIdentity(event.impersonatedUser) : undefined,
    // The last address is the peer's. The ones before it come from headers that the client can set.
    sourceIp: textsOf(event.sourceIPs).at(-1),
    userAgent: textOf(event.userAgent)?.slice(0, MAX_TEXT_LENGTH),
    outcome,
    code: statusCodeOf(event.responseStatus),
    message: textOf(message)?.slice(0, MAX_TEXT_LENGTH),
    ...content,
  };
  const digest = digestOf([textOf(event.auditID), write]);
  const provider = write.actor.arns || target.kind === 'ConfigMap' ? 'eks' : origin.provider;
  const auditId = textOf(event.auditID) ?? `no-id-${digest.slice(0, 12)}`;
  return { ...origin, provider, digest, auditId, ...write, deletedUid: write.removes ? uidOf(event) : undefined };
}

export function readArrival(event: Fields): Arrival | undefined {
  const target = event.stage === 'RequestReceived' ? targetOf(event) : undefined;
  if (!target) return undefined;
  const [auditId, at] = [textOf(event.auditID), timestampOf(event.requestReceivedTimestamp)];
  return auditId && at ? { auditId, at, target } : undefined;
}

/** A create with `generateName` that is refused never gets a name. */
function withPrefix({ requestObject }: Fields, target: WriteTarget): WriteTarget {
  const prefix = textOf(fieldsOf(fieldsOf(requestObject).metadata).generateName);
  return { ...target, name: target.name ?? (prefix && `${prefix}*`) };
}

function uidOf({ responseObject }: Fields): string | undefined {
  const { details, metadata } = fieldsOf(responseObject);
  return textOf(fieldsOf(details).uid) ?? textOf(fieldsOf(metadata).uid);
}

function targetOf(event: Fields): WriteTarget | undefined {
  if (!WRITE_VERBS.has(textOf(event.verb) ?? '')) return undefined;
  const { apiGroup, resource, namespace, name } = fieldsOf(event.objectRef);
  if (!apiGroup && resource === 'configmaps')
    return namespace === AWS_AUTH.namespace && name === AWS_AUTH.name ? AWS_AUTH : undefined;
  const kind = apiGroup === RBAC_GROUP ? KIND_OF_RESOURCE.get(resource) : undefined;
  return kind && { kind, namespace: isNamespaced(kind) ? textOf(namespace) : undefined, name: textOf(name) };
}

function outcomeOf(event: Fields): WriteEvent['outcome'] {
  const code = statusCodeOf(event.responseStatus);
  if (code === 401 || code === 403) return 'denied';
  const answered = code !== undefined && code !== 504 && event.stage !== 'Panic' && !storageWasSilent(event);
  if (answered && (code < 200 || code >= 300)) return 'failed';
  if (isDryRun(event)) return 'dry-run';
  return answered ? 'applied' : 'unknown';
}

// The API server answers 500, and etcd may still commit the write.
function storageWasSilent({ responseStatus }: Fields): boolean {
  return textOf(fieldsOf(responseStatus).message)?.startsWith('etcdserver: request timed out') ?? false;
}

function isDryRun(event: Fields): boolean {
  if (Object.hasOwn(fieldsOf(event.annotations), 'command.gke.io/dryRun')) return true;
  // The API server ignores the query of a delete that has a body.
  if (isDeletion(event) && isRecord(event.requestObject)) return textsOf(event.requestObject.dryRun).length > 0;
  return queryOf(event).getAll('dryRun').includes('All');
}

function isDeletion({ verb }: Fields): boolean {
  return verb === 'delete' || verb === 'deletecollection';
}

function queryOf({ requestURI }: Fields): URLSearchParams {
  const uri = textOf(requestURI) ?? '';
  return new URLSearchParams(uri.includes('?') ? uri.slice(uri.indexOf('?')) : '');
}

function storedContent(event: Fields, target: WriteTarget, at: string): Content {
  if (event.verb === 'deletecollection')
    return { removes: true, collection: collectionOf(event), ...deletionBodies(event) };
  const response = fieldsOf(event.responseObject);
  const metadata = fieldsOf(response.metadata);
  const held = textsOf(metadata.finalizers).length > 0;
  if (event.verb === 'delete' && !held) return { removes: true, ...deletionBodies(event) };
  if (metadata.deletionTimestamp && !held) return { removes: true };
  // A client can ask for a Table or for metadata alone, and the log then holds that in place of the object.
  const whole = response.kind === target.kind || (!response.kind && response.metadata !== undefined);
  const body = whole ? readBody(response, target) : requestedContent(event, target);
  return {
    ...body,
    removes: false,
    creates: event.verb === 'create' || statusCodeOf(event.responseStatus) === 201 || isNew(metadata, at),
    resourceVersion: textOf(metadata.resourceVersion),
    modifiedAt: lastModified(metadata),
    bodies: body.object || body.mappings ? undefined : whyNoBodies(event),
  };
}

/** A patch's request is only the patch, but a create or an update sends the whole object. */
function requestedContent(event: Fields, target: WriteTarget): Content {
  const whole = isRecord(event.requestObject) && (event.verb === 'create' || event.verb === 'update');
  const answered = fieldsOf(event.responseObject).kind === target.kind && !isDeletion(event);
  const body = answered ? event.responseObject : whole ? event.requestObject : undefined;
  return { removes: false, ...(isRecord(body) && readBody(body, target)) };
}

function readBody(body: Fields, { kind, namespace, name }: WriteTarget): Pick<Content, 'object' | 'mappings'> {
  try {
    return kind === 'ConfigMap'
      ? { mappings: readIamMappings(body) }
      : { object: readRbacObject(body, { kind, namespace, name }) };
  } catch (error) {
    if (isBollardError(error)) return {};
    throw error;
  }
}

function collectionOf(event: Fields): WriteEvent['collection'] {
  const { items, kind } = fieldsOf(event.responseObject);
  if (Array.isArray(items) || textOf(kind)?.endsWith('List')) {
    const metadata = (Array.isArray(items) ? items : []).map((item) => fieldsOf(fieldsOf(item).metadata));
    return { names: textsOf(metadata.map(({ name }) => name)) };
  }
  const query = queryOf(event);
  return { labelSelector: textOf(query.get('labelSelector')), fieldSelector: textOf(query.get('fieldSelector')) };
}

/** With no bodies a delete cannot be told from a dry run. At level Request, no body means that none was sent. */
function deletionBodies(event: Fields): Pick<Content, 'bodies'> {
  const why = whyNoBodies(event);
  const shown =
    isRecord(event.requestObject) ||
    (why !== 'truncated' && (isRecord(event.responseObject) || event.level === 'Request'));
  return shown ? {} : { bodies: why };
}

function whyNoBodies({ annotations, requestObject, responseObject }: Fields): WriteEvent['bodies'] {
  const cut = fieldsOf(annotations)['audit.k8s.io/truncated'] === 'true';
  if (cut || requestObject === AKS_SKIPPED_BODY || responseObject === AKS_SKIPPED_BODY) return 'truncated';
  return isRecord(responseObject) ? 'unreadable' : 'not-logged';
}

// GKE has no HTTP status by which to tell a server-side apply that created its object.
function isNew({ creationTimestamp }: Fields, at: string): boolean {
  return Date.parse(textOf(creationTimestamp) ?? '') >= Date.parse(at) - CREATION_SLACK_MS;
}

function lastModified({ managedFields }: Fields): string | undefined {
  const times = Array.isArray(managedFields) ? managedFields.map((entry) => timestampOf(fieldsOf(entry).time)) : [];
  return textsOf(times).sort().at(-1);
}

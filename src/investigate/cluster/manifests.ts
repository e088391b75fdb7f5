import { BollardError, isBollardError } from '../../core/errors.js';
import { isRecord } from '../../core/values.js';
import { isRbacKind, RBAC_GROUP, RBAC_KINDS, type RbacObject } from '../../rbac/objects.js';
import { readRbacObject } from '../../rbac/read-object.js';
import { AWS_AUTH, readIamMappings } from '../sources/aws-auth.js';
import type { IamMapping } from '../sources/events.js';
import { fieldsOf, textOf, type Fields } from '../sources/fields.js';
import { readDocuments } from './documents.js';
import { MAX_LIST_NESTING } from './limits.js';

export const MANIFEST_FILE = /\.(?:ya?ml|json)$/i;

/** What a file of Kubernetes objects holds that bears on access. */
export interface Manifests {
  objects: { object: RbacObject; file: string; line: number }[];
  /** From the `aws-auth` ConfigMap, if it is among them. */
  mappings?: IamMapping[];
  mappingsAt?: { file: string; line: number };
  /** How many Kubernetes objects there were, of any kind. */
  count: number;
  errors: BollardError[];
}

/** Reads objects, lists and multi-document YAML. `namespace` is for the namespaced objects that name none. */
export function readManifests(text: string, file: string, namespace?: string): Manifests {
  const found: Manifests = { objects: [], count: 0, errors: [] };
  for (const document of readDocuments(text, file)) {
    if ('error' in document) found.errors.push(document.error);
    else addDocument(found, document.value, { file, line: document.line, namespace });
  }
  return found;
}

interface Place {
  file: string;
  line: number;
  namespace?: string;
}

function addDocument(found: Manifests, value: unknown, place: Place, listKind?: string, depth = 0): void {
  const fields = fieldsOf(value);
  const kind = textOf(fields.kind) ?? listKind;
  const items: unknown = Array.isArray(value) ? value : fields.items;
  try {
    if (depth > MAX_LIST_NESTING) throw new BollardError(`lists are nested more than ${MAX_LIST_NESTING} deep`);
    if (textOf(fields.apiVersion)?.startsWith(RBAC_GROUP) && !isRbacKind(kind?.replace(/List$/, '')))
      throw new BollardError(`its kind must be one of ${RBAC_KINDS.join(', ')}`);
    if (isRecord(value) && kind) addObject(found, value, kind, place);
  } catch (error) {
    if (!isBollardError(error)) throw error;
    const name = textOf(fieldsOf(fields.metadata).name) ?? 'with no name';
    const advice = 'This object was not used. Mend it, then run the command again.';
    found.errors.push(
      new BollardError(`${kind ?? 'an object'} ${name}: ${error.message}`, {
        file: place.file,
        line: place.line,
        advice,
      }),
    );
    return;
  }
  // kubectl takes any object that has `items` for a list.
  if (Array.isArray(items))
    for (const item of items) addDocument(found, item, place, kind?.replace(/List$/, ''), depth + 1);
}

function addObject(found: Manifests, fields: Fields, kind: string, { file, line, namespace }: Place): void {
  found.count++;
  const metadata = fieldsOf(fields.metadata);
  // Other API groups have kinds called Role too.
  if (isRbacKind(kind) && (textOf(fields.apiVersion) ?? RBAC_GROUP).startsWith(RBAC_GROUP)) {
    const name = textOf(metadata.generateName) && `${String(metadata.generateName)}(generated at line ${line})`;
    found.objects.push({ object: readRbacObject(fields, { kind, namespace, name }), file, line });
  } else if (kind === AWS_AUTH.kind && metadata.name === AWS_AUTH.name) {
    if ((metadata.namespace ?? AWS_AUTH.namespace) !== AWS_AUTH.namespace) return;
    found.mappings = readIamMappings(fields);
    found.mappingsAt = { file, line };
  }
}

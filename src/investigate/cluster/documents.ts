// Splits Kubernetes YAML or JSON into documents. core/yaml-file is too slow for a cluster's worth of objects.
import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { BollardError, errorMessage } from '../../core/errors.js';
import { jsonExcess, tryParseJson } from '../../core/json.js';
import { formatBytes, KiB, tooLarge, tooMany } from '../../core/limits.js';
import { countLineBreaks } from '../../core/lines.js';
import { fieldsOf } from '../sources/fields.js';
import {
  MAX_ALIASED_VALUES,
  MAX_BROKEN_DOCUMENTS,
  MAX_DOCUMENTS,
  MAX_YAML_DOCUMENT_BYTES,
  MAX_YAML_FILE_BYTES,
} from './limits.js';

export type Document = { line: number } & ({ value: unknown } | { error: BollardError });

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const RUN_BYTES = 256 * KiB;
const SEPARATOR = /^(?=---(?:\s|$))/m;

/** A broken document is an error beside the good ones. */
export function readDocuments(text: string, file: string): Document[] {
  const excess = jsonExcess(text);
  if (excess) return [{ line: 1, error: new BollardError(excess, { file, advice: 'It was not read. Split it.' }) }];
  const whole = tryParseJson(text);
  if (whole !== undefined) return [{ line: 1, value: whole }];
  return jsonStream(text) ?? yamlStream(text, file);
}

function yamlStream(text: string, file: string): Document[] {
  if (text.length > MAX_YAML_FILE_BYTES) return [{ line: 1, error: tooLarge(file, MAX_YAML_FILE_BYTES) }];
  const parts = text.split(SEPARATOR, MAX_DOCUMENTS + 1);
  if (parts.length > MAX_DOCUMENTS) return [{ line: 1, error: tooMany(file, MAX_DOCUMENTS, 'documents') }];
  const documents: Document[] = [];
  let [line, broken] = [1, 0];
  for (const part of parts) {
    for (const document of readYaml(part, file, line)) {
      documents.push(document);
      if ('error' in document && ++broken === MAX_BROKEN_DOCUMENTS) return documents;
    }
    line += countLineBreaks(part);
  }
  return documents;
}

/** Several JSON values in a row, as two runs of `kubectl get -o json` leave them. */
function jsonStream(text: string): Document[] | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  const documents: Document[] = [];
  for (const part of text.trimStart().split(/^(?=\{)/m)) {
    const value = tryParseJson(part);
    if (value === undefined) return undefined;
    documents.push({ line: 1, value });
  }
  return documents;
}

function readYaml(text: string, file: string, firstLine: number): Document[] {
  const line = firstLine + countLineBreaks(text.slice(0, Math.max(text.search(/^[^\s#-]/m), 0)));
  const isLong = text.length > MAX_YAML_DOCUMENT_BYTES;
  try {
    const values = isLong ? [loadLongList(text)] : load(text);
    return values.map((value) => ({ line, value }));
  } catch (error) {
    const mark = error instanceof YAMLException && !isLong ? error.mark : undefined;
    const cause = error instanceof YAMLException ? error.reason : errorMessage(error);
    const place = mark && {
      line: firstLine + mark.line,
      column: mark.column + 1,
      excerpt: text.split('\n')[mark.line],
    };
    const advice = 'This document was not used. Mend it, then run the command again.';
    const syntax = text.trimStart().startsWith('{') ? 'JSON' : 'YAML';
    return [{ line, error: new BollardError(`broken ${syntax}: ${cause}`, { file, line, ...place, advice }) }];
  }
}

function load(text: string): unknown[] {
  if (text.length > MAX_YAML_DOCUMENT_BYTES)
    throw new Error(`an object is larger than the limit of ${formatBytes(MAX_YAML_DOCUMENT_BYTES)}`);
  // As in kubectl, the last of two equal keys wins.
  const values = loadAll(text, { schema: SCHEMA, json: true });
  if (expandsPast(values, text.length + MAX_ALIASED_VALUES)) throw new Error('its aliases expand too far');
  return values;
}

/** A document whose bulk is a block list under `items`, as `kubectl get -o yaml` prints it. */
function loadLongList(text: string): unknown {
  const opening = /^items:\n( *)- /m.exec(text);
  if (!opening) return load(text);
  const rest = text.slice(opening.index + 'items:\n'.length);
  const listLength = rest.search(/^[^\s#-]/m);
  const list = listLength < 0 ? rest : rest.slice(0, listLength);
  const [envelope] = load(text.slice(0, opening.index) + rest.slice(list.length));
  const runs: unknown[][] = [];
  for (let start = 0; start < list.length;) {
    const end = list.indexOf(`\n${opening[1]}- `, start + RUN_BYTES) + 1 || list.length;
    runs.push(load(list.slice(start, end)).flat());
    start = end;
  }
  return { ...fieldsOf(envelope), items: runs.flat() };
}

function expandsPast(root: unknown, limit: number): boolean {
  const pending = [root];
  for (let seen = 0; pending.length > 0; seen++) {
    const value = pending.pop();
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) pending.push(child);
    if (seen + pending.length > limit) return true;
  }
  return false;
}

// Splits Kubernetes YAML or JSON into documents. core/yaml-file is too slow for a cluster's worth of objects.
import { CORE_SCHEMA, loadAll, mergeTag, YAMLException } from 'js-yaml';
import { BollardError, errorMessage } from '../../core/errors.js';
import { formatBytes } from '../../core/limits.js';
import { tryParseJson } from '../sources/fields.js';
import { MAX_ALIASED_VALUES, MAX_YAML_DOCUMENT_BYTES } from './limits.js';

export type Document = { line: number } & ({ value: unknown } | { error: BollardError });

const SCHEMA = CORE_SCHEMA.withTags(mergeTag);
const SEPARATOR = /^(?=---(?:\s|$))/m;

/** A broken document is an error beside the good ones. */
export function readDocuments(text: string, file: string): Document[] {
  const whole = tryParseJson(text);
  if (whole !== undefined) return [{ line: 1, value: whole }];
  let line = 1;
  return (
    jsonStream(text) ??
    text.split(SEPARATOR).flatMap((part) => {
      const documents = readYaml(part, file, line);
      line += countLines(part);
      return documents;
    })
  );
}

/** Several JSON values in a row, as two runs of `kubectl get -o json` leave them. */
function jsonStream(text: string): Document[] | undefined {
  if (!text.trimStart().startsWith('{')) return undefined;
  const values = text
    .split(/^(?=\{)/m)
    .filter((part) => part.trim() !== '')
    .map(tryParseJson);
  return values.includes(undefined) ? undefined : values.map((value) => ({ line: 1, value }));
}

function readYaml(text: string, file: string, firstLine: number): Document[] {
  const line = firstLine + countLines(text.slice(0, Math.max(text.search(/^[^\s#-]/m), 0)));
  try {
    if (text.length > MAX_YAML_DOCUMENT_BYTES)
      throw new Error(`the document is larger than ${formatBytes(MAX_YAML_DOCUMENT_BYTES)}; JSON may be larger`);
    // As in kubectl, the last of two equal keys wins.
    const values = loadAll(text, { schema: SCHEMA, json: true });
    if (expandsPast(values, text.length + MAX_ALIASED_VALUES)) throw new Error('its aliases expand too far');
    return values.map((value) => ({ line, value }));
  } catch (error) {
    const mark = error instanceof YAMLException ? error.mark : undefined;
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

function expandsPast(root: unknown, limit: number): boolean {
  const pending = [root];
  for (let seen = 0; pending.length > 0; seen++) {
    const value = pending.pop();
    if (typeof value === 'object' && value !== null) for (const child of Object.values(value)) pending.push(child);
    if (seen + pending.length > limit) return true;
  }
  return false;
}

function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

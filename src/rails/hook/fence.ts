// Marks where fetched content starts and ends, so that it cannot pass for the client's words or the user's.
import { fenceTag } from '../../core/fence.js';
import { isRecord } from '../../core/values.js';

/** Where the clients keep the part of a result that the model reads. The other fields are status and addresses. */
const TEXT_FIELDS = new Set(['text', 'content', 'result', 'results', 'stdout', 'stderr', 'textResultForLlm']);

export function fenced(text: string, separator = '\n'): string {
  const tag = fenceTag(text);
  return [`<${tag}>`, text, `</${tag}>`].join(separator);
}

/** The same result in the same shape, since a client drops a replacement that does not fit the tool. */
export function fencedResult(result: unknown): unknown {
  if (typeof result === 'string') return result === '' ? result : fenced(result);
  if (Array.isArray(result)) return result.map(fencedResult);
  if (!isRecord(result) || result.isImage === true) return result;
  const fields = Object.entries(result);
  return Object.fromEntries(fields.map(([name, value]) => [name, TEXT_FIELDS.has(name) ? fencedResult(value) : value]));
}

import { parseAllDocuments, isNode, type Document } from 'yaml';
import type { core, ZodType } from 'zod';
import { BollardError, errorMessage, type ErrorDetails } from './errors.js';
import { oneLine } from './escape.js';
import { tryParseJson } from './json.js';
import { LineIndex } from './lines.js';
import { findFault, yamlExcess } from './yaml-limits.js';

const MAX_ALIASES = 100;
const MAX_MESSAGE_LENGTH = 500;
// The parser's own search for repeated keys takes quadratic time.
const OPTIONS = { prettyErrors: false, merge: true, logLevel: 'silent', uniqueKeys: false } as const;

/** One YAML (or JSON) document that remembers where each value came from. */
export interface LocatedDocument {
  value: unknown;
  /** The place of the value at this path, or of its nearest parent that exists. */
  locate(path: readonly PropertyKey[]): ErrorDetails;
}

/** Every document in the text. About 0.4 MB/s, so it suits files that people write. */
export function parseYamlDocuments(text: string, file: string): LocatedDocument[] {
  const excess = yamlExcess(text);
  if (excess) throw new BollardError(excess, { file, advice: 'Nothing in this file was used. Split or simplify it.' });
  const lines = new LineIndex(text);
  const advice = 'Nothing in this file was used. Mend the YAML, then run the command again.';
  try {
    return withoutStackTraces(() => parseAllDocuments(text, OPTIONS)).map((document) => {
      const error = document.errors[0] ?? findFault(document);
      if (error) {
        const place = lines.locate(error.pos[0]);
        const cause = pastingFault(text, place.excerpt) ?? error.message;
        throw new BollardError(`broken YAML: ${cause}`, { file, ...place, advice });
      }
      return {
        value: document.toJS({ maxAliasCount: MAX_ALIASES }) as unknown,
        locate: (path) => ({ file, ...lines.locate(offsetOf(document, path)) }),
      };
    });
  } catch (error) {
    if (error instanceof BollardError) throw error;
    throw new BollardError(`broken YAML: ${errorMessage(error)}`, { file, advice, cause: error });
  }
}

/** The text's only document. An empty text has the value null. */
export function parseYaml(text: string, file: string): LocatedDocument {
  const [first, second] = parseYamlDocuments(text, file).filter(({ value }) => value !== null);
  if (second)
    throw new BollardError('a second YAML document, where one is expected', {
      ...second.locate([]),
      advice: 'Merge them.',
    });
  return first ?? { value: null, locate: () => ({ file }) };
}

/** The document's value if it fits the schema, and otherwise an error on the line that does not. */
export function validateDocument<Value>(document: LocatedDocument, schema: ZodType<Value>, advice?: string): Value {
  const result = schema.safeParse(document.value);
  if (result.success) return result.data;
  if (document.value === null) throw new BollardError('it is empty', { ...document.locate([]), advice });
  const [issue] = result.error.issues;
  const path = issue?.path ?? [];
  const unknownKey = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  const field = path.length > 0 ? `${path.map(String).join('.')}: ` : '';
  const hint = issue && isQuotedByMistake(issue, valueAt(document.value, path)) ? '; write it without quotes' : '';
  throw new BollardError(`${field}${oneLine(issue?.message ?? 'not valid', MAX_MESSAGE_LENGTH)}${hint}`, {
    ...document.locate([...path, ...unknownKey]),
    advice,
  });
}

/** What copying from a web page or a chat leaves behind, which the parser's own message would not name. */
function pastingFault(text: string, line: string): string | undefined {
  if (text.trimStart().startsWith('```')) return 'it starts with the ``` of a Markdown code block';
  return /(?:^ *|[:-])\u00a0/.test(line) ? 'this line has a no-break space where a plain one is needed' : undefined;
}

function valueAt(value: unknown, path: readonly PropertyKey[]): unknown {
  return path.reduce((parent, key) => (parent as Record<PropertyKey, unknown> | null | undefined)?.[key], value);
}

function isQuotedByMistake(issue: core.$ZodIssue, value: unknown): boolean {
  const unquoted = typeof value === 'string' ? tryParseJson(value) : undefined;
  if (typeof unquoted !== 'number' && typeof unquoted !== 'boolean') return false;
  if (issue.code === 'invalid_value') return issue.values.includes(unquoted);
  return issue.code === 'invalid_type' && issue.expected === typeof unquoted;
}

// The parser makes an Error for every fault, and a flood of them would spend a gigabyte on stack traces.
function withoutStackTraces<Result>(work: () => Result): Result {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    return work();
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

function offsetOf(document: Document, path: readonly PropertyKey[]): number {
  for (let depth = path.length; depth >= 0; depth--) {
    const node: unknown = document.getIn(path.slice(0, depth), true);
    if (isNode(node) && node.range) return node.range[0];
  }
  return 0;
}

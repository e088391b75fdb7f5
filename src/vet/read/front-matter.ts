// Agents accept front matter that a strict YAML parser refuses, so what people commonly write is mended first.
import { BollardError, isBollardError } from '../../core/errors.js';
import { formatBytes } from '../../core/limits.js';
import { isRecord } from '../../core/values.js';
import { parseYaml, type LocatedDocument } from '../../core/yaml-file.js';
import { LIMITS } from '../limits.js';

export interface FrontMatter {
  fields: Record<string, unknown>;
  lineOf(path: readonly PropertyKey[]): number;
  /** Its text, from the file's first line. */
  source: string;
  body: string;
  bodyLine: number;
  /** Why the fields could not be read. */
  error?: BollardError;
}

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;

export function readFrontMatter(text: string, file: string): FrontMatter {
  const none = { fields: {}, lineOf: () => 1, source: '', body: text, bodyLine: 1 };
  const opening = OPENING.exec(text)?.[0];
  if (opening === undefined) return none;
  const closing = CLOSING.exec(text.slice(opening.length));
  if (!closing) return { ...none, error: new BollardError('the front matter is never closed with ---', { line: 1 }) };
  const source = text.slice(0, opening.length + closing.index);
  const parts = { source, body: text.slice(source.length + closing[0].length), bodyLine: source.split('\n').length };
  try {
    const document = parseLeniently(source, file);
    const fields = isRecord(document.value) ? document.value : {};
    return { ...parts, fields, lineOf: (path) => document.locate(path).line ?? 1 };
  } catch (error) {
    if (!isBollardError(error)) throw error;
    return { ...none, ...parts, error };
  }
}

function parseLeniently(source: string, file: string): LocatedDocument {
  if (source.length > LIMITS.frontMatterBytes)
    throw new BollardError(`front matter larger than the limit of ${formatBytes(LIMITS.frontMatterBytes)}`);
  const yaml = source.replace(/^[ \t]*---[ \t]*$/m, '');
  try {
    return parseYaml(yaml, file);
  } catch {
    const untabbed = yaml.replaceAll('\u00a0', ' ').replace(/^\t+/gm, (tabs) => '  '.repeat(tabs.length));
    // Each piece is one field, with the indented lines that continue it.
    return parseYaml(
      untabbed
        .split(/\n(?=\S)/)
        .map(quotePlainText)
        .join('\n'),
      file,
    );
  }
}

function quotePlainText(field: string): string {
  const key = /^[\w-]+:[ \t]/.exec(field)?.[0];
  const value = field.slice(key?.length).trimEnd();
  if (key === undefined || !isPlainText(value.split('\n', 1).join('').trim())) return field;
  return `${key}"${value.trimStart().replace(/["\\]/g, '\\$&')}"${field.slice(key.length + value.length)}`;
}

/** Whether the author meant words, as against a list, a mapping, a block or a quotation that is still open. */
function isPlainText(value: string): boolean {
  if (/^["']/.test(value)) return !value.endsWith(value.charAt(0)) && value.includes(value.charAt(0), 1);
  if (value.startsWith('[')) return /\]\s*\S/.test(value) || /[<|][^\]]{0,200}\]$/.test(value);
  return value !== '' && !/^(?:[|>][+-]?$|[{&#]|\*\w+$)/.test(value);
}

export function textField(value: unknown): string {
  if (typeof value === 'string') return value.trim();
  return value === undefined || value === null ? '' : JSON.stringify(value);
}

/** `allowed-tools` comes as a list, or as text split by commas or by spaces outside brackets. */
export function splitTools(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(splitTools);
  return typeof value === 'string' ? (value.match(/[^\s,()]+(?:\([^()]*\))?/g) ?? []) : [];
}

// Finds the rows in a YAML, JSON or CSV export.
import { parse } from 'csv-parse/sync';
import { BollardError, errorMessage, type ErrorDetails } from '../../core/errors.js';
import { refuseNewerVersion } from '../../core/format-version.js';
import { tryParseJson } from '../../core/json.js';
import { tooLarge, tooMany } from '../../core/limits.js';
import { LineIndex } from '../../core/lines.js';
import { isRecord } from '../../core/values.js';
import { parseYamlDocuments, type LocatedDocument } from '../../core/yaml-file.js';
import { APPROVALS_VERSION } from './approval.js';
import { isFieldName, rowOf, rowsUnder, type Field, type Row } from './fields.js';
import { MAX_APPROVALS_YAML_BYTES, MAX_LINES, MAX_LOCATED_JSON_BYTES, MAX_ROWS, MAX_TITLE_ROWS } from './limits.js';

export interface LocatedRow {
  row: Row;
  locate(field: Field): ErrorDetails;
}

const LIST_KEYS = ['approvals', 'result', 'results', 'issues', 'records', 'items', 'data'];
const DELIMITERS = [',', ';', '\t', '|'];
const FIELDS_IN_A_HEADER = 3;

export function readRows(text: string, file: string): LocatedRow[] {
  if (text.split('\n', MAX_LINES + 1).length > MAX_LINES) throw tooMany(file, MAX_LINES, 'lines');
  const rows = rowsOfAnyFormat(text, file);
  if (rows.length > MAX_ROWS) throw tooMany(file, MAX_ROWS, 'rows');
  return rows;
}

function rowsOfAnyFormat(text: string, file: string): LocatedRow[] {
  if (/\.[ct]sv$/i.test(file)) return csvRows(text, file);
  const isStructured = /\.(?:ya?ml|jsonl?)$/i.test(file) || /^[[{]/.test(text.trimStart());
  if (!isStructured && delimiterOf(text)) return csvRows(text, file);
  return documentsOf(text, file).flatMap(documentRows);
}

function documentsOf(text: string, file: string): LocatedDocument[] {
  const lines = text
    .split('\n')
    .map((line, index) => ({ text: line, line: index + 1 }))
    .filter((line) => line.text.trim());
  const isJsonLines =
    lines.length > 1 &&
    lines.slice(0, 2).every((line) => line.text.startsWith('{') && line.text.trimEnd().endsWith('}'));
  if (isJsonLines && lines.length > MAX_ROWS) throw tooMany(file, MAX_ROWS, 'rows');
  if (isJsonLines)
    return lines.map(({ text: json, line }) => ({ value: tryParseJson(json) ?? json, locate: () => ({ file, line }) }));
  const value = text.length > MAX_LOCATED_JSON_BYTES ? tryParseJson(text) : undefined;
  if (value !== undefined) return [{ value, locate: () => ({ file }) }];
  if (text.length > MAX_APPROVALS_YAML_BYTES) throw tooLarge(file, MAX_APPROVALS_YAML_BYTES);
  return parseYamlDocuments(text, file);
}

function documentRows(document: LocatedDocument): LocatedRow[] {
  const { value } = document;
  if (value === null) return [];
  if (isRecord(value) && 'approvals' in value && ['number', 'string'].includes(typeof value.version))
    refuseNewerVersion(Number(value.version), APPROVALS_VERSION, document.locate(['version']));
  const located = (item: unknown, path: PropertyKey[]): LocatedRow => {
    const fields = isRecord(item) ? item : {};
    const row = rowOf(Object.entries({ ...fields, ...(isRecord(fields.fields) && fields.fields) }));
    return { row, locate: (field) => document.locate([...path, row[field]?.key ?? field]) };
  };
  if (Array.isArray(value)) return value.slice(0, MAX_ROWS + 1).map((item, index) => located(item, [index]));
  const key = isRecord(value)
    ? LIST_KEYS.find((name) => Array.isArray(value[name]) || value[name] === null)
    : undefined;
  if (!key || !isRecord(value)) return [located(value, [])];
  return ((value[key] ?? []) as unknown[]).slice(0, MAX_ROWS + 1).map((item, index) => located(item, [key, index]));
}

function isHeader(cells: readonly string[]): boolean {
  return cells.filter(isFieldName).length >= FIELDS_IN_A_HEADER;
}

function delimiterOf(text: string): string | undefined {
  const head = text.split('\n', MAX_TITLE_ROWS);
  return DELIMITERS.find((delimiter) => head.some((line) => isHeader(line.replaceAll('"', '').split(delimiter))));
}

function csvRows(text: string, file: string): LocatedRow[] {
  const records = parseCsv(text, file);
  if (records.length > MAX_ROWS) throw tooMany(file, MAX_ROWS, 'rows');
  const lines = new LineIndex(text);
  const header = records.find(({ record }) => isHeader(record));
  const body = records.slice(header ? records.indexOf(header) + 1 : 0);
  const names = header?.record ?? [];
  const headerText = names.join();
  const rowUnderHeader = rowsUnder(names);
  return body
    .filter(({ record }) => record.filter(Boolean).length > 1 && record.join() !== headerText)
    .map(({ record, info: { lines: line } }) => {
      if (record.slice(names.length).some(Boolean)) {
        const advice = 'Put quotes around a value that holds the separator, then run the command again.';
        throw new BollardError('this row has more values than the header has columns', { file, line, advice });
      }
      const row = rowUnderHeader(record);
      return { row, locate: (field) => ({ file, line, ...spanOf(lines.textOf(line), row[field]?.value) }) };
    });
}

function parseCsv(text: string, file: string): { record: string[]; info: { lines: number } }[] {
  const delimiter = delimiterOf(text);
  if (!delimiter) {
    const advice = 'Name the columns id, approved, approver, kind, namespace, name, not_before and not_after.';
    throw new BollardError('no header row was found', { file, advice });
  }
  try {
    const options = {
      delimiter,
      info: true,
      to: MAX_ROWS + 1,
      trim: true,
      relax_column_count: true,
      relax_quotes: true,
      skip_empty_lines: true,
    };
    return parse(text, options) as unknown as ReturnType<typeof parseCsv>;
  } catch (error) {
    const advice = 'Nothing in this file was used. Export it again.';
    throw new BollardError(`broken CSV: ${errorMessage(error)}`, {
      file,
      line: (error as { lines?: number }).lines,
      advice,
    });
  }
}

function spanOf(excerpt: string, value: unknown): ErrorDetails {
  const start = typeof value === 'string' ? excerpt.indexOf(value) : -1;
  return start < 0 ? { excerpt } : { excerpt, column: start + 1, length: String(value).length };
}

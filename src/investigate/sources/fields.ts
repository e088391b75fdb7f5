// Audit events arrive through many hands, so a field of the wrong type is read as absent.
import { isRecord } from '../../core/values.js';

export type Fields = Record<string, unknown>;

export function fieldsOf(value: unknown): Fields {
  return isRecord(value) ? value : {};
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' && value !== '' ? value : undefined;
}

export function textsOf(value: unknown): string[] {
  return Array.isArray(value) ? value.filter((item) => typeof item === 'string') : [];
}

/** Some log pipelines turn numbers into text. */
export function statusCodeOf(status: unknown): number | undefined {
  const { code } = fieldsOf(status);
  const number = typeof code === 'number' ? code : Number(textOf(code)) || undefined;
  return Number.isFinite(number) ? number : undefined;
}

const TIMESTAMP = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(?:\.(\d+))? ?(Z|UTC|[+-]\d\d:?\d\d)?$/;

/** As the API server writes it. Days past the 28th go the long way, which knows each month's length. */
const NORMAL_TIMESTAMP = /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{6}Z$/;

/** A machine's timestamp, in UTC with six decimals. */
export function timestampOf(value: unknown): string | undefined {
  if (typeof value === 'string' && NORMAL_TIMESTAMP.test(value)) return value;
  const [, day, time, fraction = '', zone = 'Z'] = TIMESTAMP.exec(textOf(value) ?? '') ?? [];
  const date = new Date(`${day}T${time}${zone === 'UTC' ? 'Z' : zone}`);
  if (!day || Number.isNaN(date.getTime())) return undefined;
  return `${date.toISOString().slice(0, 19)}.${fraction.padEnd(6, '0').slice(0, 6)}Z`;
}

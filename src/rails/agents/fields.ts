// Reading the fields of a payload that nothing has validated.
import { BollardError } from '../../core/errors.js';
import { tryParseJson } from '../../core/json.js';
import { isRecord } from '../../core/values.js';

export function brokenPayload(problem: string): BollardError {
  return new BollardError(`the hook's payload ${problem}`, {
    advice: 'Run `bollard doctor`. If the client has changed its format, upgrade Bollard.',
  });
}

/** The first of these fields that holds a string. */
export function stringIn(source: unknown, ...names: string[]): string | undefined {
  if (!isRecord(source)) return undefined;
  return names.map((name) => source[name]).find((value) => typeof value === 'string');
}

/** As `stringIn`, where an empty string counts as absent. */
export function nameIn(source: unknown, ...names: string[]): string | undefined {
  return names.map((name) => stringIn(source, name)).find(Boolean);
}

export function requireString(source: unknown, ...names: [string, ...string[]]): string {
  return stringIn(source, ...names) ?? missing(names[0]);
}

export function requireName(source: unknown, ...names: [string, ...string[]]): string {
  return nameIn(source, ...names) ?? missing(names[0]);
}

/** Every string in these fields, each of which may be one string or a list. */
export function stringsIn(source: unknown, ...names: string[]): string[] {
  if (!isRecord(source)) return [];
  return names
    .flatMap((name) => source[name])
    .filter((value): value is string => typeof value === 'string' && value !== '');
}

export function fieldOf(source: unknown, name: string): unknown {
  return isRecord(source) ? source[name] : undefined;
}

/** Some clients send a tool's arguments as JSON text. */
export function unwrapJson(value: unknown): unknown {
  if (typeof value !== 'string' || !/^\s*["[{]/.test(value)) return value;
  return tryParseJson(value) ?? value;
}

function missing(name: string): never {
  throw brokenPayload(`has no text in "${name}"`);
}

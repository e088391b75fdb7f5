// What is known of a value without running the script.
import type { Span } from '../../core/lines.js';
import { HOLE, type Origin } from '../../shell/value.js';
import { MAX_ALTERNATIVES, MAX_SCRIPT_LENGTH } from '../limits.js';
import { LimitReached, spend } from './budget.js';
import type { Handler } from './call.js';

export interface Data {
  /** With a HOLE for each unknown part. */
  text: string;
  /** Its own. `originsIn` adds those of what it holds. */
  origins: readonly Origin[];
  type?: 'number' | 'boolean' | 'nothing' | 'path' | 'environment';
  items?: Data[];
  fields?: Map<string, Data>;
  /** It is one of these. */
  options?: readonly Data[];
  /** The way to it from a library: `os.path.join`, `requests.Session().post`. */
  api?: string;
  /** The object that it is a method of. */
  owner?: Data;
  /** The arguments of the library calls that made it, such as a client's address. */
  settings?: readonly Data[];
  /** Calls it, when it is one of the script's own functions. */
  invoke?: Handler;
  /** Writes to it, when it is an open file, a socket or a request. */
  sink?: (written: Data, span: Span) => void;
}

const CHARACTERS_PER_STEP = 64;
const VISITS_PER_STEP = 8;

export function text(content: string, origins: readonly Origin[] = []): Data {
  if (content.length > MAX_SCRIPT_LENGTH) throw new LimitReached('it builds a text that is too long');
  spend(content.length / CHARACTERS_PER_STEP);
  return { text: content, origins };
}

export const opaque = (...origins: Origin[]): Data => ({ text: HOLE, origins });
export const nothing = (): Data => ({ text: HOLE, origins: [], type: 'nothing' });
export const input = (): Data => opaque({ kind: 'input' });
export const list = (items: Data[]): Data => ({ text: HOLE, origins: [], items });
export const record = (entries?: Iterable<[string, Data]>): Data => ({
  text: HOLE,
  origins: [],
  fields: new Map(entries),
});
export const callable = (invoke: Handler): Data => ({ text: HOLE, origins: [], invoke });

export function number(value: number, origins: readonly Origin[] = []): Data {
  return Number.isFinite(value) ? { text: String(value), origins, type: 'number' } : { text: HOLE, origins };
}

export function known(data: Data | undefined): string | undefined {
  if (!data) return undefined;
  spend(data.text.length / CHARACTERS_PER_STEP);
  return data.text.includes(HOLE) ? undefined : data.text;
}

export const numberIn = (data: Data | undefined): number | undefined =>
  data?.type === 'number' ? Number(data.text) : undefined;

/** Given, and not plainly false. */
export function mayBeTrue(data: Data | undefined): boolean {
  return data !== undefined && data.type !== 'nothing' && data.text !== 'false' && data.text !== '0';
}

export const originsIn = (...values: (Data | undefined)[]): readonly Origin[] => derived(values).origins;

/** An unknown value made from these. */
export function derived(values: readonly (Data | undefined)[]): Data {
  if (values.every(holdsNothing)) {
    spend(values.length / VISITS_PER_STEP);
    return opaque();
  }
  const origins = new Set<Origin>();
  const containers = new Set<Data>();
  const visit = (data: Data | undefined): void => {
    if (!data) return;
    spend((1 + data.origins.length) / VISITS_PER_STEP);
    for (const origin of data.origins) origins.add(origin);
    if (data.items ?? data.fields ?? data.options) containers.add(data);
  };
  values.forEach(visit);
  for (const { items, fields, options } of containers) {
    items?.forEach(visit);
    fields?.forEach(visit);
    options?.forEach(visit);
  }
  return { text: HOLE, origins: [...origins] };
}

const holdsNothing = (data: Data | undefined): boolean =>
  !data || (data.origins.length === 0 && !(data.items ?? data.fields ?? data.options));

/** This text, made from these. */
export function derivedText(content: string, values: readonly (Data | undefined)[]): Data {
  return text(content, derived(values).origins);
}

export const alternatives = (data: Data): readonly Data[] => data.options ?? [data];

const isPlain = (data: Data): boolean => !(data.items ?? data.fields ?? data.api ?? data.invoke ?? data.sink);

/** Any one of these. */
export function either(values: readonly Data[]): Data {
  if (values.length === 1 && values[0]) return values[0];
  const distinct = new Map<unknown, Data>();
  for (const value of values.flatMap(alternatives)) {
    spend(1 + value.text.length / CHARACTERS_PER_STEP);
    if (value.type === 'nothing') continue;
    const key = isPlain(value) ? `${value.type}:${value.text}` : value;
    const twin = distinct.get(key);
    distinct.set(key, twin && twin !== value ? { ...value, origins: originsIn(twin, value) } : value);
  }
  const options = [...distinct.values()];
  if (options.length <= 1) return options[0] ?? nothing();
  if (options.length <= MAX_ALTERNATIVES) return { text: HOLE, origins: [], options };
  return derivedText(commonStart(options) + HOLE, options);
}

function commonStart(options: readonly Data[]): string {
  const sorted = options.map((option) => option.text).sort();
  const [first = '', last = ''] = [sorted[0], sorted.at(-1)];
  let length = 0;
  while (length < first.length && first[length] === last[length]) length++;
  return first.slice(0, length);
}

/** Each way to choose among the values' alternatives. Where those are too many, each alternative is in at least one. */
export function combinations(values: readonly Data[]): (readonly Data[])[] {
  spend(values.length);
  if (!values.some((value) => value.options)) return [values];
  const choices = values.map(alternatives);
  const count = choices.reduce((product, choice) => product * choice.length, 1);
  const isWhole = count <= MAX_ALTERNATIVES;
  return Array.from({ length: Math.min(count, MAX_ALTERNATIVES) }, (_, round) => {
    spend(values.length);
    let rest = round;
    return choices.map((choice) => {
      const chosen = choice[rest % choice.length] ?? nothing();
      if (isWhole) rest = Math.floor(rest / choice.length);
      return chosen;
    });
  });
}

export function joined(parts: readonly Data[], separator = ''): Data {
  return either(
    combinations(parts).map((chosen) => {
      const length = chosen.reduce((sum, part) => sum + part.text.length + separator.length, 0);
      if (length > MAX_SCRIPT_LENGTH) throw new LimitReached('it builds a text that is too long');
      return derivedText(chosen.map((part) => part.text).join(separator), chosen);
    }),
  );
}

const MAX_RENDERED_DEPTH = 8;

/** As JSON, as far as it is known. */
export function rendered(data: Data, depth = 0): string {
  spend(1 + data.text.length / CHARACTERS_PER_STEP);
  if (depth > MAX_RENDERED_DEPTH) return HOLE;
  if (data.items) return `[${data.items.map((item) => rendered(item, depth + 1)).join(', ')}]`;
  if (data.fields) {
    const entries = [...data.fields].map(([key, value]) => `${JSON.stringify(key)}: ${rendered(value, depth + 1)}`);
    return `{${[...(data.origins.length > 0 || data.api ? [HOLE] : []), ...entries].join(', ')}}`;
  }
  return data.text === HOLE || data.type === 'number' || data.type === 'boolean'
    ? data.text
    : JSON.stringify(data.text);
}

/** A text for any value: a container as JSON. */
export function flattened(data: Data): Data {
  return derivedText((data.items ?? data.fields) ? rendered(data) : data.text, [data]);
}

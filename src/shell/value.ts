import { singleQuoted } from '../core/escape.js';
import type { Span } from '../core/lines.js';
import { memoiseByObject } from '../core/memoise.js';
import { LimitReached, MAX_TEXT_LENGTH } from './limits.js';

/** Stands in a value's text for each part that only running the code would tell. */
export const HOLE = '\ufffc';

/** Where data came from. It follows the data through pipes, substitutions, variables and files written on the way. */
export type Origin =
  | { kind: 'file'; path: string }
  /** The name `*` is the whole environment. */
  | { kind: 'environment'; name: string }
  /** The output of a program, such as `gh auth token`. */
  | { kind: 'command'; program: string; args: readonly string[] }
  | { kind: 'network'; url: string; host: string | undefined }
  /** It was unpacked from base64, hex or the like. */
  | { kind: 'decoded'; encoding: string }
  /** An argument, standard input, a prompt or a `<placeholder>`. */
  | { kind: 'input' };

/** Text as far as it can be known without running anything. */
export interface Value {
  /** Holds a HOLE for each unknown part: `"$DIR/.env"` is HOLE + `/.env`. */
  text: string;
  origins: readonly Origin[];
  span: Span;
  /** The glob that this name was matched by, or that it still is. */
  pattern?: string;
}

const MAX_ORIGINS = 32;

export function literal(text: string, span: Span): Value {
  return { text, origins: [], span };
}

export function unknown(span: Span, origins: readonly Origin[] = []): Value {
  return { text: HOLE, origins, span };
}

/** The same origins and place, with other text. */
export function withText({ origins, span }: Value, text: string): Value {
  return { text, origins, span };
}

export function isKnown(value: Value): boolean {
  return !value.text.includes(HOLE);
}

export function knownText(value: Value | undefined): string | undefined {
  return value && isKnown(value) ? value.text : undefined;
}

export function originsOf(values: readonly (Value | undefined)[]): Origin[] {
  const origins = new Set<Origin>();
  for (const value of values) for (const origin of value?.origins ?? []) origins.add(origin);
  if (origins.size <= MAX_ORIGINS) return [...origins];
  // Padding with many harmless origins must not push out the one that matters.
  const distinct = new Map([...origins].map((origin) => [identityOf(origin), origin]));
  return [...distinct.values()];
}

const identityOf = memoiseByObject((origin: Origin) => JSON.stringify(origin));

export function concat(values: readonly Value[], span: Span, separator = ''): Value {
  const texts = values.map(({ text }) => text);
  return { text: joined(texts, separator), origins: originsOf(values), span };
}

/** Measures first, since no deadline can interrupt the building of one huge string. */
export function joined(texts: readonly string[], separator: string): string {
  const length = texts.reduce((sum, text) => sum + text.length + separator.length, 0);
  if (length > MAX_TEXT_LENGTH) throw new LimitReached('it expands to too much text');
  return texts.join(separator);
}

/** For people: unknown parts become an ellipsis. */
export function show(text: string): string {
  return text.replaceAll(HOLE, '…');
}

/** The host of a URL or of `user@host:path`, in lower case. Undefined when any of it is unknown. */
export function hostOf(address: string): string | undefined {
  const scheme = address.indexOf('://');
  const [authority = ''] = address.slice(scheme < 0 ? 0 : scheme + 3).split(/[/?#\\]/, 1);
  const place = authority.slice(authority.lastIndexOf('@') + 1);
  const host = place.startsWith('[') ? place.slice(0, place.indexOf(']') + 1) : place.split(':', 1)[0];
  return host && !host.includes(HOLE) ? host.toLowerCase() : undefined;
}

/** As one word of shell code. */
export function quoted(value: Value): Value {
  return withText(value, singleQuoted(value.text));
}

/** `NAME=value` as its two halves. */
export function splitAssignment(word: Value): [name: string, value: Value] | undefined {
  const name = /^([A-Za-z_][\w.-]*)=/.exec(word.text)?.[1];
  return name === undefined ? undefined : [name, withText(word, word.text.slice(name.length + 1))];
}

export function assignmentsIn(words: readonly Value[]): [name: string, value: Value][] {
  return words.map(splitAssignment).filter((assignment) => assignment !== undefined);
}

import { LineIndex, type Span } from '../core/lines.js';
import type { Effect, Located, Unresolved } from './effects.js';
import { LimitReached, MAX_DEPTH, MAX_PATH_LENGTH, MAX_RECURSION, MAX_STEPS, MAX_TEXT_LENGTH } from './limits.js';
import { isWithin, joinPath } from './paths.js';
import type { ReadOptions } from './read-options.js';
import type { Scope } from './scope.js';
import { unknown, type Value } from './value.js';

/** What one call of the reader has found and spent. */
export class Reading {
  readonly effects: Effect[] = [];
  /** What the text itself has put in files so far, so that writing a script and running it hides nothing. */
  readonly written = new Map<string, Value>();
  readonly madeFolders = new Set<string>();
  readonly calledFunctions = new Set<string>();
  readonly gitAliases = new Map<string, string>();
  /** How many times each function, file and task is being read inside itself. */
  readonly active = new Map<unknown, number>();
  readonly home: string;
  private steps = 0;
  private textLength = 0;

  constructor(
    readonly text: string,
    readonly options: ReadOptions,
  ) {
    this.home = options.home ?? '~';
  }

  spend(steps: number, textLength = 0): void {
    this.steps += steps;
    this.textLength += textLength;
    if (this.steps > MAX_STEPS) throw new LimitReached(`it takes more than ${MAX_STEPS} steps to follow`);
    if (this.textLength > MAX_TEXT_LENGTH) throw new LimitReached('it expands to too much text');
  }

  /** Origins pile up along a pipeline, and whatever handles a value pays for each of them. */
  spendOnOrigins(values: readonly Value[]): void {
    this.spend(values.reduce((sum, { origins }) => sum + origins.length, 0) >> 5);
  }
}

export type Site = Pick<Located, 'span' | 'within'>;

/** A piece of code, and how its offsets map to the text that the reader was given. */
export interface Source {
  text: string;
  span(start: number, end: number): Span;
  site(start: number, end: number): Site;
}

export interface Context {
  reading: Reading;
  scope: Scope;
  source: Source;
  /** The command that is being read. */
  site: Site;
  depth: number;
  stdin?: Value;
  /** The output becomes words of another command, so a listing of files is worth working out. */
  captured?: boolean;
  /** Inside the second round of a loop. */
  repeating?: boolean;
  remote?: Located['remote'];
  /** Folders of a container that are this machine's. */
  mounts?: readonly { inside: string; outside: string }[];
  /** Which of their possible values the variables take, and how many the command has met. */
  choice?: { index: number; count: number };
}

/** Every field is present from the start, because V8 is slow to add one to a copy. */
export function outermostContext(reading: Reading, scope: Scope): Context {
  const { text } = reading;
  return {
    reading,
    scope,
    source: sourceAt(text, 0),
    site: { span: { start: 0, end: text.length } },
    depth: 0,
    stdin: undefined,
    captured: false,
    repeating: false,
    remote: undefined,
    mounts: undefined,
    choice: undefined,
  };
}

function sourceAt(text: string, offset: number, within?: Site['within']): Source {
  const span = (start: number, end: number): Span => ({ start: offset + start, end: offset + end });
  return { text, span, site: (start, end) => ({ span: span(start, end), within }) };
}

/** Code that is not spelled out in the text: all of it is placed at the word that made it. */
export function pinnedSource(text: string, site: Site): Source {
  return { text, span: () => site.span, site: () => site };
}

/** Code inside a word, such as the argument of `bash -c`. */
export function nestedSource(code: Value, { reading, site }: Context): Source {
  const at = site.within ? -1 : reading.text.slice(code.span.start, code.span.end).indexOf(code.text);
  return at >= 0 ? sourceAt(code.text, code.span.start + at) : pinnedSource(code.text, site);
}

export function fileSource(text: string, file: string, span: Span, firstLine = 1): Source {
  let lines: LineIndex | undefined;
  const site = (start: number, end: number): Site => {
    const line = (lines ??= new LineIndex(text)).lineAt(start) + firstLine - 1;
    return { span, within: { file, line, text: text.slice(start, end) } };
  };
  return { text, span: () => span, site };
}

export function deeper(context: Context, changes: Partial<Context> = {}): Context {
  if (context.depth >= MAX_DEPTH) throw new LimitReached(`it is nested more than ${MAX_DEPTH} deep`);
  return { ...context, ...changes, depth: context.depth + 1 };
}

export function inSubshell(context: Context, changes: Partial<Context> = {}): Context {
  context.reading.spend(context.scope.size >> 4);
  return { ...context, scope: context.scope.subshell(), ...changes };
}

export function locate({ scope, reading }: Context, path: string): string {
  const located = joinPath(scope.cwd, path, reading.home);
  if (located.length > MAX_PATH_LENGTH) throw new LimitReached('a path in it is too long');
  return located;
}

/** Where a path really is: in a container, only what is mounted belongs to this machine. */
export function place(context: Context, path: Value): { path: Value; remote: Context['remote'] } {
  const text = locate(context, path.text);
  const mount = context.mounts?.find(({ inside }) => isWithin(text, inside));
  const pattern = path.pattern === undefined ? undefined : locate(context, path.pattern);
  if (!mount) return { path: { ...path, text, pattern }, remote: context.remote };
  return { path: { ...path, text: mount.outside + text.slice(mount.inside.length) }, remote: undefined };
}

type Unplaced<Each> = Each extends Effect ? Omit<Each, 'span'> : never;

export function emit(context: Context, effect: Unplaced<Effect>): void {
  context.reading.spend(1);
  const { span, within } = context.site;
  // Several times faster than a spread, since effects come in many shapes.
  context.reading.effects.push(Object.assign({ span, within, remote: context.remote }, effect));
}

export function emitUnresolved(context: Context, cause: Unresolved['cause'], detail: string): void {
  emit(context, { kind: 'unresolved', cause, detail });
}

/** Reads something that may call itself, for the first few rounds. */
export function guardRecursion(identity: unknown, context: Context, read: () => Value): Value {
  const { active } = context.reading;
  const rounds = active.get(identity) ?? 0;
  if (rounds >= MAX_RECURSION) {
    emitUnresolved(context, 'program', 'it calls itself again and again');
    return unknown(context.site.span);
  }
  active.set(identity, rounds + 1);
  const output = read();
  active.set(identity, rounds);
  return output;
}

// What lies outside the script, as the script changes it, and the effects that it has had on it.
import type { Span } from '../../core/lines.js';
import type { Effect, Language, ScriptSurroundings, Send, Spawn, Write } from '../../shell/effects.js';
import { HOLE, hostOf, type Origin, type Value } from '../../shell/value.js';
import type { ScriptLanguage } from '../language.js';
import { spend } from './budget.js';
import { alternatives, combinations, derived, either, flattened, opaque, originsIn, text, type Data } from './data.js';

export interface Launch {
  cwd?: Data;
  env?: Data;
  stdin?: Data;
}

export const isAbsolute = (path: string): boolean => /^(?:[/~]|[A-Za-z]:[\\/])/.test(path);

export class World {
  readonly effects: (Effect | Spawn)[] = [];
  readonly printed: Value[] = [];
  /** The variables that the script has set. */
  readonly environment = new Map<string, Data>();
  /** Set when the script has tied its standard input to something, which its children inherit. */
  stdin: Data | undefined;
  private folder: string | undefined;
  private readonly files = new Map<string, Data>();
  private readonly origins = new Map<string, Origin>();
  private readonly seen = new Set<string>();

  constructor(
    readonly language: ScriptLanguage,
    readonly context: ScriptSurroundings,
  ) {}

  /** Unknown data from there. Equal origins are one object, so that sets of them stay small. */
  from(origin: Origin): Data {
    const key = JSON.stringify(origin);
    spend(key.length / 16);
    if (!this.origins.has(key)) this.origins.set(key, origin);
    return opaque(this.origins.get(key) ?? origin);
  }

  fromNetwork(url: Data): Data {
    return derived(alternatives(url).map(({ text }) => this.from({ kind: 'network', url: text, host: hostOf(text) })));
  }

  changeFolder(path: Data): void {
    this.folder = this.locate(path).text;
  }

  read(path: Data, span: Span, how: { recursive?: boolean; loaded?: boolean } = {}): Data {
    const contents = this.paths(path, span).map((value) => {
      this.emit({ kind: 'read', path: value, ...how, span });
      return derived([this.from({ kind: 'file', path: value.text }), this.files.get(value.text)]);
    });
    return either(contents);
  }

  write(path: Data, span: Span, mode: Write['mode'], content?: Data): void {
    for (const value of this.paths(path, span)) {
      for (const option of content ? alternatives(content) : [undefined]) {
        this.emit({ kind: 'write', path: value, mode, ...(option && { content: valueOf(option, span) }), span });
      }
      this.remember(value, content);
    }
  }

  /** A file opened for writing is one effect, whose content grows with each write. */
  open(path: Data, span: Span, mode: Write['mode']): NonNullable<Data['sink']> {
    const writes = this.paths(path, span).map((value): Write => {
      return { kind: 'write', path: value, mode, content: { text: '', origins: [], span }, span };
    });
    this.effects.push(...writes);
    return (written, at) => {
      for (const write of writes) {
        const parts = [fromValue(write.content), ...alternatives(written).map(flattened)];
        const content = text(parts.map((part) => part.text).join(''), derived(parts).origins);
        // A finding about the content belongs on the line that wrote data from elsewhere.
        const isFirstData = write.content?.origins.length === 0;
        write.content = valueOf(content, isFirstData ? at : (write.content?.span ?? at));
        this.remember(write.path, written);
      }
    };
  }

  copy(source: Data, target: Data, span: Span, how: { link?: boolean; recursive?: boolean } = {}): void {
    const content = this.read(source, span, how.recursive ? { recursive: true } : {});
    for (const path of this.paths(target, span)) {
      for (const from of this.paths(source, span))
        this.emit({ kind: 'write', path, mode: 'replace', from, ...how, span });
      this.remember(path, content);
    }
  }

  move(source: Data, target: Data, span: Span): void {
    for (const from of this.paths(source, span)) {
      for (const path of this.paths(target, span)) {
        this.emit({ kind: 'delete', path: from, recursive: true, movedTo: path, span });
        this.emit({ kind: 'write', path, mode: 'replace', from, span });
        this.remember(path, derived([this.from({ kind: 'file', path: from.text }), this.files.get(from.text)]));
      }
    }
  }

  delete(path: Data, span: Span, recursive: boolean): void {
    for (const value of this.paths(path, span)) this.emit({ kind: 'delete', path: value, recursive, span });
  }

  fetch(url: Data, span: Span, method = 'GET'): Data {
    for (const option of alternatives(url)) {
      const host = hostOf(option.text);
      this.emit({ kind: 'fetch', url: valueOf(option, span), host, ...(method !== 'GET' && { method }), span });
    }
    return this.fromNetwork(url);
  }

  /** A body always counts as sent; anything else only where it came from somewhere. */
  send(url: Data, sent: Data | undefined, span: Span, as: Send['as'] = 'body'): void {
    if (!sent || sent.type === 'nothing') return;
    const data = valueOf(sent, span);
    if (as !== 'body' && data.origins.length === 0) return;
    for (const option of alternatives(url)) {
      this.emit({ kind: 'send', url: valueOf(option, span), host: hostOf(option.text), data, as, span });
    }
  }

  evaluate(code: Data, span: Span, language: Language = this.language): void {
    for (const option of alternatives(code))
      this.emit({ kind: 'evaluate', language, code: valueOf(option, span), span });
  }

  /** Starts a program, and returns its output. */
  spawn(argv: readonly Data[], span: Span, launch: Launch = {}): Data {
    const outputs = combinations(argv).map((chosen) => {
      const words = chosen.map((word) => valueOf(word, span));
      this.emit({ kind: 'spawn', argv: words, ...this.surroundings(launch, span), span });
      return this.outputOf(words);
    });
    return derived([...outputs, launch.stdin]);
  }

  /** Runs a command line, and returns its output. */
  shell(command: Data, span: Span, launch: Launch = {}): Data {
    const argv = [text('sh'), text('-c'), command];
    if (Object.keys(this.surroundings(launch, span)).length > 0) return this.spawn(argv, span, launch);
    this.evaluate(command, span, 'shell');
    return derived(combinations(argv).map((chosen) => this.outputOf(chosen.map((word) => valueOf(word, span)))));
  }

  print(data: Data, span: Span): void {
    for (const option of alternatives(data)) {
      const value = valueOf(option, span);
      if (this.isNew(value)) this.printed.push(value);
    }
  }

  unresolved(detail: string, span: Span): void {
    this.emit({ kind: 'unresolved', cause: 'program', detail, span });
  }

  private outputOf(argv: readonly Value[]): Data {
    const isShell = argv[0]?.text === 'sh' && argv[1]?.text === '-c';
    const [program = HOLE, ...args] = isShell
      ? (argv[2]?.text ?? '').trim().split(/\s+/)
      : argv.map((word) => word.text);
    const origins = this.context.outputOf?.(argv) ?? [{ kind: 'command', program, args }];
    return derived(origins.map((origin) => this.from(origin)));
  }

  private surroundings({ cwd, env, stdin = this.stdin }: Launch, span: Span): Pick<Spawn, 'cwd' | 'env' | 'stdin'> {
    const folder = cwd && cwd.type !== 'nothing' ? this.locate(cwd).text : this.folder;
    const variables = [...this.environment, ...(env?.fields ?? [])];
    return {
      ...(folder !== undefined && { cwd: valueOf(text(folder), span) }),
      ...(variables.length > 0 && { env: new Map(variables.map(([name, value]) => [name, valueOf(value, span)])) }),
      ...(stdin && { stdin: valueOf(stdin, span) }),
    };
  }

  private locate(path: Data): Data {
    const isRelative = this.folder !== undefined && !isAbsolute(path.text) && !path.text.startsWith(HOLE);
    return text(isRelative ? `${this.folder}/${path.text}` : path.text, originsIn(path));
  }

  private paths(path: Data, span: Span): Value[] {
    return alternatives(path).map((option) => {
      const value = valueOf(this.locate(option), span);
      return option.type === 'path' && /[*?]/.test(value.text) ? { ...value, pattern: value.text } : value;
    });
  }

  private remember(path: Value, content: Data | undefined): void {
    if (content) this.files.set(path.text, derived([this.files.get(path.text), content]));
  }

  private emit(effect: Effect | Spawn): void {
    if (this.isNew(effect)) this.effects.push(effect);
  }

  /** Loops and repeated calls reach the same effect many times. */
  private isNew(fact: object): boolean {
    const key = JSON.stringify(fact, (_name, value: unknown) => (value instanceof Map ? [...value] : value));
    spend(key.length / 32);
    return this.seen.size < this.seen.add(key).size;
  }
}

function valueOf(data: Data, span: Span): Value {
  const { text, origins } = flattened(data);
  return { text, origins, span };
}

export function fromValue(value: Value | undefined): Data {
  return value ? text(value.text, value.origins) : opaque();
}

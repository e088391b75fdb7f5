import { deeper, emit, emitUnresolved, locate, type Context } from './context.js';
import { option, optionValues, type Install, type Language, type Option, type Send, type Write } from './effects.js';
import { evaluate, evaluateFile, type Evaluation } from './evaluate.js';
import * as files from './file-effects.js';
import { invoke } from './invoke.js';
import type { Parsed, Syntax } from './options.js';
import { collapseDots } from './paths.js';
import { Scope } from './scope.js';
import { concat, hostOf, literal, originsOf, unknown, type Value } from './value.js';

export interface Program extends Syntax {
  /** Emits the program's effects, and gives what it prints. With nothing returned, that is unknown. */
  read?(call: Call): Value | undefined | void;
}

/** By name. A key may hold several names with spaces between them. */
export type Programs = Readonly<Record<string, Program>>;

/** How a program's child differs from the program itself. */
export interface Launch extends Pick<Context, 'stdin' | 'remote' | 'mounts'> {
  cwd?: Value;
  env?: Iterable<readonly [string, Value]>;
}

/** One start of a program: its parsed arguments, and the means to say what it does. */
export class Call implements Parsed {
  readonly subcommand: string;
  readonly options: Option[];
  readonly operands: Value[];
  readonly beforeDashes?: number;

  constructor(
    readonly program: string,
    readonly args: readonly Value[],
    readonly parsed: Parsed,
    readonly env: ReadonlyMap<string, Value>,
    readonly context: Context,
  ) {
    this.subcommand = parsed.subcommand;
    this.options = parsed.options;
    this.operands = parsed.operands;
    this.beforeDashes = parsed.beforeDashes;
  }

  has(...names: string[]): boolean {
    return option(this, ...names) !== undefined;
  }

  value(...names: string[]): Value | undefined {
    return option(this, ...names)?.value;
  }

  values(...names: string[]): Value[] {
    return optionValues(this, ...names);
  }

  /** The text of an operand, or nothing. */
  word(index: number): string {
    return this.operands.at(index)?.text ?? '';
  }

  literal(text: string): Value {
    return literal(text, this.context.site.span);
  }

  get stdin(): Value {
    return this.context.stdin ?? unknown(this.context.site.span, [{ kind: 'input' }]);
  }

  /** Unknown text that this program made from these inputs. */
  output(inputs: readonly (Value | undefined)[] = [this.context.stdin, ...this.args]): Value {
    const args = this.args.map(({ text }) => text);
    return unknown(this.context.site.span, [{ kind: 'command', program: this.program, args }, ...originsOf(inputs)]);
  }

  /** The same call, as if it had been started elsewhere. */
  with({ cwd, env = [], ...changes }: Launch): Call {
    const folder = cwd ? collapseDots(locate(this.context, cwd.text)) : this.context.scope.cwd;
    const environment = new Map([...this.env, ...env]);
    const context = deeper(this.context, { ...changes, scope: new Scope(folder).export(environment) });
    return new Call(this.program, this.args, this.parsed, environment, context);
  }

  /** The same call, for a program whose arguments need a second reading. */
  reparsed(parsed: Parsed): Call {
    return new Call(this.program, this.args, parsed, this.env, this.context);
  }

  locate(path: string): string {
    return locate(this.context, path);
  }

  isFolder(path: Value): boolean {
    return files.isFolder(this.context, path.text);
  }

  /** What a file holds, where the program only consults it. */
  peek(path: Value | string): Value {
    return files.contentOf(this.context, typeof path === 'string' ? this.literal(path) : path);
  }

  read(path: Value, details: files.ReadDetails = {}): Value {
    return path.text === '-' ? this.stdin : files.readFile(this.context, path, { ...details, by: this.program });
  }

  /** The text of these files, or of the standard input when there are none. */
  input(paths: readonly Value[] = this.operands, details: files.ReadDetails = {}): Value {
    if (paths.length === 0) return this.stdin;
    return concat(
      paths.map((path) => this.read(path, details)),
      this.context.site.span,
    );
  }

  write(path: Value, mode: Write['mode'], details: files.WriteDetails = {}): void {
    if (path.text !== '-') files.writeFile(this.context, path, mode, { ...details, by: this.program });
  }

  delete(path: Value, details: files.DeleteDetails = {}): void {
    files.deleteFile(this.context, path, { ...details, by: this.program });
  }

  send(url: Value, data: Value, as: Send['as'] = 'body'): void {
    emit(this.context, { kind: 'send', url, host: hostOf(url.text), data, as, by: this.program });
  }

  /** Gives the response. */
  fetch(url: Value, method?: string): Value {
    const host = hostOf(url.text);
    emit(this.context, { kind: 'fetch', url, host, method, by: this.program });
    return unknown(this.context.site.span, [{ kind: 'network', url: url.text, host }]);
  }

  install(ecosystem: string, name: Value, scope: Install['scope']): void {
    emit(this.context, { kind: 'install', ecosystem, name, scope, cwd: this.context.scope.cwd, by: this.program });
  }

  /** Starts another program, and gives what it prints. */
  invoke(argv: readonly Value[]): Value {
    return invoke(argv, deeper(this.context), this.env);
  }

  evaluate(language: Language, code: Value, how: Evaluation = {}): Value {
    return evaluate(language, code, this.context, { ...how, env: this.env, by: this.program });
  }

  evaluateFile(language: Language | undefined, path: Value, how: Evaluation = {}): Value {
    return evaluateFile(language, path, this.context, { ...how, env: this.env, by: this.program });
  }

  /** These words, joined as `ssh` and `watch` join them, as shell code. */
  evaluateWords(words: readonly Value[], how: Evaluation = {}): Value {
    const span = { start: words[0]?.span.start ?? 0, end: words.at(-1)?.span.end ?? 0 };
    return this.evaluate('shell', concat(words, span, ' '), how);
  }

  unresolved(detail: string): void {
    emitUnresolved(this.context, 'program', detail);
  }
}

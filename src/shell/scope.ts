import type { Function as FunctionNode } from 'unbash';
import type { Source } from './context.js';
import { MAX_ALTERNATIVES } from './limits.js';
import { originsOf, unknown, type Value } from './value.js';

/** A scalar is a list of one. */
type Items = readonly Value[];

/** The state of one shell process. */
export class Scope {
  /** Each variable's possible values, the latest first. It has several after a branch that may not have run. */
  private variables = new Map<string, readonly Items[]>();
  private readonly overwritten: [name: string, before: readonly Items[]][] = [];
  exported = new Set<string>();
  functions = new Map<string, { node: FunctionNode; source: Source }>();
  aliases = new Map<string, Value>();
  folderStack: string[] = [];
  /** `$0`. */
  script?: Value;
  /** `$1` onwards. Undefined when they are not known. */
  positional?: Items;
  /** Something has changed the state in a way that was not followed, so no condition can be decided. */
  uncertain = false;
  /** `set -e`. */
  stopsOnError = false;
  /** Where the shell still is, if its last `cd` failed and nothing checked that. */
  cwdIfFailed?: string;
  /** `set -a`. */
  exportsAll = false;

  constructor(public cwd: string) {}

  get(name: string): readonly Items[] | undefined {
    return this.variables.get(name);
  }

  set(name: string, items: Items): void {
    const before = this.variables.get(name);
    if (before) this.overwritten.push([name, before]);
    this.variables.set(name, [items]);
    if (this.exportsAll) this.exported.add(name);
  }

  /** Reads code that may not run: a variable that it sets may still have its earlier value afterwards. */
  branch<Result>(read: () => Result): Result {
    const mark = this.overwritten.length;
    const result = read();
    for (const [name, before] of new Map(this.overwritten.slice(mark).reverse())) {
      this.variables.set(name, limited([...new Set([...(this.variables.get(name) ?? []), ...before])]));
    }
    return result;
  }

  environment(): Map<string, Value> {
    const environment = new Map<string, Value>();
    for (const name of this.exported) {
      const value = this.variables.get(name)?.[0]?.[0];
      if (value) environment.set(name, value);
    }
    return environment;
  }

  get overwrites(): number {
    return this.overwritten.length;
  }

  get size(): number {
    return this.variables.size + this.functions.size;
  }

  subshell(): Scope {
    return Object.assign(new Scope(this.cwd), {
      variables: new Map(this.variables),
      exported: new Set(this.exported),
      functions: new Map(this.functions),
      aliases: new Map(this.aliases),
      script: this.script,
      positional: this.positional,
      uncertain: this.uncertain,
      exportsAll: this.exportsAll,
      stopsOnError: this.stopsOnError,
    });
  }

  export(variables: Iterable<readonly [string, Value]>): this {
    for (const [name, value] of variables) {
      this.set(name, [value]);
      this.exported.add(name);
    }
    return this;
  }
}

function limited(alternatives: readonly Items[]): readonly Items[] {
  const dropped = alternatives.slice(MAX_ALTERNATIVES - 1).flat();
  if (alternatives.length <= MAX_ALTERNATIVES || !dropped[0]) return alternatives;
  return [...alternatives.slice(0, MAX_ALTERNATIVES - 1), [unknown(dropped[0].span, originsOf(dropped))]];
}

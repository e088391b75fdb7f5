// The expression of `find`. A test that cannot be decided here, such as -mtime, counts as one that may hold.
import type { Value } from '../value.js';
import { matchesWildcard } from '../wildcard.js';

export interface Candidate {
  path: string;
  name: string;
  isFolder: boolean;
  prune(): void;
  /** An action has been reached for it. */
  acts: boolean;
}

/** Undefined is "may hold". */
type Test = (candidate: Candidate) => boolean | undefined;

export interface Expression {
  test: (candidate: Candidate) => boolean;
  /** Whether anything but depth, type and exclusions limits what is found. */
  narrows: boolean;
  /** It looks for empty files or broken links, which hold nothing to lose. */
  findsNothing: boolean;
  /** The names that are looked for. */
  names: string[];
  minDepth: number;
  maxDepth: number;
  deletes: boolean;
  commands: Value[][];
  outputs: Value[];
}

const UNDECIDED_WITH_VALUE =
  /^-(?:[acm](?:time|min)|newer\w*|size|perm|user|group|[ug]id|links|inum|i?regex|i?lname|samefile)$/;

export function readExpression(words: readonly Value[]): Expression {
  return new ExpressionReader(words).read();
}

class ExpressionReader {
  private readonly rest: Value[];
  private negated = false;
  private hasAction = false;
  private readonly found: Omit<Expression, 'test'> = {
    narrows: false,
    findsNothing: false,
    names: [],
    minDepth: 0,
    maxDepth: Infinity,
    deletes: false,
    commands: [],
    outputs: [],
  };

  constructor(words: readonly Value[]) {
    this.rest = words.toReversed();
  }

  read(): Expression {
    const test = this.either();
    const selects = (candidate: Candidate): boolean => {
      const result = test(candidate);
      return this.hasAction ? candidate.acts : result !== false;
    };
    return { ...this.found, test: selects };
  }

  private next(...texts: string[]): boolean {
    return texts.includes(this.rest.at(-1)?.text ?? '') && this.rest.pop() !== undefined;
  }

  private either(): Test {
    const tests = [this.all()];
    while (this.next('-o', '-or', ',')) tests.push(this.all());
    if (tests.length > 1) this.found.findsNothing = false;
    return (candidate) => combine(tests, candidate, true);
  }

  private all(): Test {
    const tests: Test[] = [];
    while (this.rest.length > 0 && !['-o', '-or', ',', ')'].includes(this.rest.at(-1)?.text ?? ''))
      tests.push(this.one());
    return (candidate) => combine(tests, candidate, false);
  }

  private one(): Test {
    if (this.next('(')) {
      const test = this.either();
      this.next(')');
      return test;
    }
    if (!this.next('!', '-not')) return this.primary(this.rest.pop()?.text ?? '');
    this.negated = !this.negated;
    const test = this.one();
    this.negated = !this.negated;
    return (candidate) => {
      const result = test(candidate);
      return result === undefined ? undefined : !result;
    };
  }

  private primary(name: string): Test {
    const value = (): string => this.rest.pop()?.text ?? '';
    if (/^-i?(?:name|path|wholename)$/.test(name)) return this.nameTest(name, value());
    if (/^-(?:exec|execdir|ok|okdir|delete|print0?|printf|ls|fprint0?|fprintf|fls)$/.test(name))
      return this.action(name);
    if (name === '-type') {
      const type = value();
      this.found.narrows ||= type !== 'f' && type !== 'd';
      return ({ isFolder }) => (type === 'd' || type === 'f' ? isFolder === (type === 'd') : false);
    }
    if (name === '-prune') return (candidate) => (candidate.prune(), true);
    if (name === '-maxdepth') this.found.maxDepth = Number(value()) || Infinity;
    else if (name === '-mindepth') this.found.minDepth = Number(value()) || 0;
    else if (name === '-empty' || name === '-xtype') {
      this.found.findsNothing ||= !this.negated;
      return () => undefined;
    } else if (UNDECIDED_WITH_VALUE.test(name)) {
      this.found.narrows ||= value() !== '' && name.endsWith('regex');
      return () => undefined;
    }
    return () => true;
  }

  private nameTest(primary: string, pattern: string): Test {
    const byName = /^-i?name$/.test(primary);
    const isExclusion = this.negated || (this.rest.at(-1)?.text === '-prune' && this.rest.at(-2)?.text === '-o');
    if (!isExclusion && pattern !== '*') {
      this.found.narrows = true;
      this.found.names.push(byName ? pattern : pattern.replace(/^[.*]\//, ''));
    }
    const fold = (text: string): string => (primary.startsWith('-i') ? text.toLowerCase() : text);
    return ({ name, path }) => matchesWildcard(fold(pattern), fold(byName ? name : path));
  }

  private action(name: string): Test {
    this.hasAction = true;
    if (name === '-delete') this.found.deletes = true;
    if (name.startsWith('-f')) this.found.outputs.push(...this.rest.splice(-1));
    if (name.endsWith('printf')) this.rest.pop();
    if (/^-(?:exec|ok)/.test(name)) {
      const end = this.rest.findLastIndex(({ text }) => text === ';' || text === '+');
      this.found.commands.push(this.rest.splice(end + 1).reverse());
      this.rest.pop();
    }
    return (candidate) => (candidate.acts = true);
  }
}

/** Stops at the first test that gives `decisive`, as `find` does. */
function combine(tests: readonly Test[], candidate: Candidate, decisive: boolean): boolean | undefined {
  let result: boolean | undefined = !decisive;
  for (const test of tests) {
    const outcome = test(candidate);
    if (outcome === decisive) return decisive;
    if (outcome === undefined) result = undefined;
  }
  return result;
}

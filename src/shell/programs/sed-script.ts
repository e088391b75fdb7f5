// Runs the plain part of sed (s, a, i, c and d, by line or pattern), so that an edit is judged by its result.
import { HOLE } from '../value.js';

export interface SedMode {
  extended: boolean;
  quiet: boolean;
}

type Address = (line: string, number: number, isLast: boolean) => boolean;
interface Step {
  applies: Address;
  edit: (line: string) => string[];
}

/** The pattern is an adversary's, and each repeat in it multiplies the time by the length of the line. */
const MAX_REPEATS = 3;
const MAX_MATCHING_COST = 2e7;
/** What a line could come to, were each of its characters replaced. */
const MAX_LINE_GROWTH = 2e6;
const COST_OF_A_LINE = 32;
const LONGEST_SCRIPT = 16_384;

/** The new text, or undefined for a script that is more than plain. `spend` is told the work of each step. */
export function runSed(script: string, text: string, mode: SedMode, spend: (cost: number) => void): string | undefined {
  if (mode.quiet || script.length > LONGEST_SCRIPT) return undefined;
  const reader = new ScriptReader(script, mode.extended);
  const steps = reader.steps();
  if (!steps) return undefined;
  const lines = text.replace(/\n$/, '').split('\n');
  const power = reader.repeats + 1;
  const result: string[] = [];
  let matching = 0;
  for (const [at, line] of lines.entries()) {
    let current = [line];
    for (const { applies, edit } of steps) {
      // Measured at each step, since an earlier one may have made the line far longer.
      const length = Math.max(lengthOf(current), line.length);
      matching += (length / power + 1) ** power;
      if (matching > MAX_MATCHING_COST || length * reader.longestReplacement > MAX_LINE_GROWTH) return undefined;
      if (applies(line, at + 1, at === lines.length - 1)) current = current.flatMap(edit);
      spend(lengthOf(current) + COST_OF_A_LINE);
    }
    for (const edited of current) result.push(edited);
  }
  return `${result.join('\n')}\n`;
}

function lengthOf(lines: readonly string[]): number {
  return lines.reduce((sum, { length }) => sum + length, 0);
}

class ScriptReader {
  repeats = 0;
  longestReplacement = 0;

  constructor(
    private rest: string,
    private readonly extended: boolean,
  ) {}

  steps(): Step[] | undefined {
    const steps: Step[] = [];
    while (this.take(/^[\s;]*/) !== undefined && this.rest !== '') {
      const applies = this.address();
      const edit = applies && this.command();
      if (!applies || !edit) return undefined;
      steps.push({ applies, edit });
    }
    return steps;
  }

  private take(pattern: RegExp): string | undefined {
    const taken = pattern.exec(this.rest)?.[0];
    this.rest = this.rest.slice(taken?.length ?? 0);
    return taken;
  }

  private upTo(delimiter: string): string | undefined {
    for (let at = 0; at < this.rest.length; at += this.rest[at] === '\\' ? 2 : 1) {
      if (this.rest[at] !== delimiter) continue;
      const part = this.rest.slice(0, at);
      this.rest = this.rest.slice(at + 1);
      return part;
    }
    return undefined;
  }

  private address(): Address | undefined {
    const number = this.take(/^\d+/);
    if (number) return (_, at) => at === Number(number);
    if (this.take(/^\$/)) return (_line, _at, isLast) => isLast;
    if (!this.take(/^\//)) return () => true;
    const pattern = this.compile(this.upTo('/'), '');
    return pattern && ((line) => pattern.test(line));
  }

  private command(): Step['edit'] | undefined {
    const verb = this.take(/^ *[sdaic]/)?.trim();
    if (verb === 'd') return () => [];
    if (verb === 's') return this.substitution();
    if (!verb) return undefined;
    this.take(/^ *\\?\n?/);
    const text = (this.take(/^(?:[^\\\n]|\\[^])*/) ?? '').replace(/\\([^])/g, unescaped);
    return (line) => (verb === 'a' ? [line, text] : verb === 'i' ? [text, line] : [text]);
  }

  private substitution(): Step['edit'] | undefined {
    const delimiter = this.take(/^[^]/) ?? '';
    const [source, replacement] = [this.upTo(delimiter), this.upTo(delimiter)];
    const pattern = this.compile(source, (this.take(/^[giI]*/) ?? '').toLowerCase());
    if (!pattern || replacement === undefined) return undefined;
    this.longestReplacement = Math.max(this.longestReplacement, replacement.length);
    const template = replacement.replace(/\\(\d)|\\([^])|&|\$(?!\d)/g, (token, group?: string, escaped?: string) => {
      if (group) return `$${group}`;
      return escaped ? unescaped(token, escaped) : token === '&' ? '$&' : '$$';
    });
    return (line) => [line.replace(pattern, template)];
  }

  private compile(source: string | undefined, flags: string): RegExp | undefined {
    if (!source || source.includes(HOLE)) return undefined;
    const swapped = (token: string): string => (token.length === 2 ? token.charAt(1) : `\\${token}`);
    const classes = source.replaceAll('[:space:]', '\\s').replaceAll('[:digit:]', '\\d');
    const pattern = this.extended
      ? classes
      : classes.replace(/\\[^(){}+?|]|(\\?[(){}+?|])/g, (token, special) => (special ? swapped(token) : token));
    const bare = pattern.replace(/\\./g, '_');
    const repeats = bare.match(/[*+?{|]/g)?.length ?? 0;
    if (repeats > MAX_REPEATS || /\)[*+{]|\[:/.test(bare) || /\\[\d<>n]/.test(pattern)) return undefined;
    this.repeats = Math.max(this.repeats, repeats);
    try {
      return new RegExp(pattern, flags);
    } catch {
      return undefined;
    }
  }
}

function unescaped(_token: string, character: string): string {
  return character === 'n' ? '\n' : character === 't' ? '\t' : character;
}

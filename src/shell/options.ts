// The one option parser. Programs differ only in the syntax that they declare.
import type { Option } from './effects.js';
import { withText, type Value } from './value.js';

/**
 * Options are listed with spaces between them: `f|force o|output= i|in-place=?`. The last spelling is the option's
 * name. `=` takes a value, and `=?` only an attached one. An option that is not listed is a flag.
 */
export interface Syntax {
  options?: string;
  /** Each subcommand, as `alias|name`, with its own options. The first operand is then the subcommand. */
  subcommands?: Readonly<Record<string, string>>;
  /** `options` hold only before the subcommand. */
  globalsFirst?: boolean;
  /** Options end at this operand, counted from 1, as what follows belongs to another program. */
  stopAt?: number;
  /** Options end after any of these. */
  stopAfter?: readonly string[];
  /** A long option may be cut short. */
  abbreviates?: boolean;
  /** A flag may be followed by the word `false`. */
  takesFalse?: boolean;
  /** `-name` is one option, not a cluster. */
  singleDash?: boolean;
}

export interface Parsed {
  subcommand: string;
  options: Option[];
  operands: Value[];
  /** How many operands came before `--`. Undefined without one. */
  beforeDashes?: number;
}

interface Declared {
  name: string;
  takes: 'nothing' | 'value' | 'attached';
}

type Table = ReadonlyMap<string, Declared>;
const tables = new Map<string, Table>();

function tableOf(list: string): Table {
  const known = tables.get(list);
  if (known) return known;
  const table = new Map<string, Declared>();
  for (const entry of list.split(' ').filter(Boolean)) {
    const [names = '', suffix] = entry.split('=');
    const spellings = names.split('|');
    const takes = suffix === undefined ? 'nothing' : suffix === '?' ? 'attached' : 'value';
    for (const spelling of spellings) table.set(spelling, { name: spellings.at(-1) ?? '', takes });
  }
  tables.set(list, table);
  return table;
}

export function parseArguments(args: readonly Value[], syntax: Syntax = {}): Parsed {
  const parsed: Parsed = { subcommand: '', options: [], operands: [] };
  const rest = args.toReversed();
  let table = tableOf(syntax.options ?? '');
  for (let word = rest.pop(); word; word = rest.pop()) {
    const optionsEnded = haveEnded(parsed, syntax);
    if (!optionsEnded && word.text === '--') parsed.beforeDashes = parsed.operands.length;
    else if (!optionsEnded && word.text.length > 1 && word.text.startsWith('-')) {
      const isLong = word.text.startsWith('--') || syntax.singleDash;
      parsed.options.push(...(isLong ? [longOption(word, rest, table, syntax)] : cluster(word, rest, table)));
    } else if (syntax.subcommands && parsed.subcommand === '') {
      const [name, own] = subcommandOf(word.text, syntax.subcommands);
      parsed.subcommand = name;
      table = tableOf(syntax.globalsFirst ? own : `${syntax.options ?? ''} ${own}`);
    } else parsed.operands.push(word);
  }
  if (parsed.options.length > 1) parsed.options = withoutCancelled(parsed.options);
  return parsed;
}

/** `--no-NAME` cancels an earlier `--NAME`. */
function withoutCancelled(options: readonly Option[]): Option[] {
  const lastAt = new Map(options.map(({ name }, at) => [name, at]));
  return options.filter(({ name }, at) => at > (lastAt.get(`no-${name}`) ?? -1));
}

function haveEnded({ beforeDashes, operands, options }: Parsed, { stopAt = Infinity, stopAfter }: Syntax): boolean {
  return beforeDashes !== undefined || operands.length >= stopAt || !!stopAfter?.includes(options.at(-1)?.name ?? '');
}

function subcommandOf(word: string, subcommands: Readonly<Record<string, string>>): [name: string, options: string] {
  for (const key in subcommands) {
    if (`|${key}|`.includes(`|${word}|`)) return [key.slice(key.lastIndexOf('|') + 1), subcommands[key] ?? ''];
  }
  return [word, ''];
}

function longOption(word: Value, rest: Value[], table: Table, { abbreviates, takesFalse }: Syntax): Option {
  const body = word.text.replace(/^--?/, '');
  const equals = body.indexOf('=');
  const spelled = equals < 0 ? body : body.slice(0, equals);
  const declared = table.get(spelled) ?? (abbreviates ? completed(spelled, table) : undefined);
  const name = declared?.name ?? spelled;
  const isFlag = (declared?.takes ?? 'nothing') === 'nothing';
  const isFalse =
    equals >= 0 ? body.slice(equals) === '=false' : takesFalse && isFlag && rest.at(-1)?.text === 'false' && rest.pop();
  if (isFlag && isFalse) return { name: `no-${name}`, span: word.span };
  if (equals >= 0) return { name, value: withText(word, body.slice(equals + 1)), span: word.span };
  return { name, value: declared?.takes === 'value' ? rest.pop() : undefined, span: word.span };
}

function completed(start: string, table: Table): Declared | undefined {
  for (const [spelling, declared] of table) if (spelling.startsWith(start)) return declared;
  return undefined;
}

function cluster(word: Value, rest: Value[], table: Table): Option[] {
  const whole = word.text.length > 2 ? table.get(word.text) : undefined;
  if (whole) return [{ name: whole.name, value: whole.takes === 'value' ? rest.pop() : undefined, span: word.span }];
  const options = new Map<string, Option>();
  for (let at = 1; at < word.text.length; at++) {
    const letter = word.text.charAt(at);
    const { name, takes } = table.get(letter) ?? { name: letter, takes: 'nothing' };
    if (takes === 'nothing') {
      options.set(name, { name, span: word.span });
      continue;
    }
    const attached = word.text.slice(at + 1).replace(/^=(?=.)/, '');
    const value = attached ? withText(word, attached) : takes === 'value' ? rest.pop() : undefined;
    return [...options.values(), { name, value, span: word.span }];
  }
  return [...options.values()];
}

import type { Tree } from '@lezer/common';
import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import { memoise } from '../../core/memoise.js';
import type { ScriptLanguage } from '../language.js';
import { MAX_LENGTH_AFTER_ERROR, MAX_NESTING, MAX_SCRIPT_LENGTH } from '../limits.js';
import { MeteredInput } from './metered-input.js';
import { toSyntax, type ParsedTree } from './tree.js';

/** A valid form that the grammar lacks, and another of the same length to parse in its place. */
type Gap = [form: RegExp, standIn: (found: string) => string];

const SLOTS_PER_STACK_FRAME = 3;

const blank = (found: string): string => ' '.repeat(found.length);
const oneName = (found: string): string => found.replace(/[^\n]/g, '_');

const PYTHON_GAPS: Gap[] = [
  // A bare `yield`
  [/\byield(?= {0,8}[\n)#]|$)/g, oneName],
  // `with (a / b).open() as c:`, parsed as a negation whose sign is the source's space
  [/(?<=\bwith) (?=\([^\n]{1,300}\)\.)/g, () => '-'],
  // `for a, *b in c` in a comprehension
  [/(?<=\bfor [\w, ]{0,80})\*(?=\w)/g, blank],
  // `case A():`
  [/(?<=\w)\(\)(?= as \w{1,80}[,):]|:| \|)(?<=\bcase [^\n]{1,200})/g, blank],
  // `20.`
  [/(?<=[^\w.]\d{1,20})\.(?![\w.])/g, () => '0'],
  // `with a as (b, c):`
  [/(?<= as )\([\w, ]{1,200}\)/g, oneName],
];

const JAVASCRIPT_GAPS: Gap[] = [
  // `export { type A }`
  [/(?<=[{,]\s{1,20})type (?=\w{1,100}\s{0,20}(?:[,}]|as ))/g, blank],
  // `[a: A, b?: B]`
  [/(?<=\w)\?(?=: [\w<>[\]| ]{1,100}\])/g, blank],
  // `typeof import('a')`
  [/(?<=\btypeof )import\([^()\n]{1,200}\)/g, oneName],
  // `catch (error: unknown)`
  [/(?<=\bcatch ?\(\w{1,100}): ?(?:unknown|any)(?=\))/g, blank],
  // `import a from './a.json' with { type: 'json' }`
  [/(?<=["'] )(?:with|assert) \{ ?type: ?["']\w{1,20}["'] ?\}/g, blank],
  // `[a.b, c] = d`
  [/\[[\w.]{1,80}, [\w., ]{1,200}\](?= =[^=])/g, (pattern) => pattern.replaceAll('.', '_')],
  // `export type * from './a'`
  [/(?<=\bexport )type (?=\*)/g, blank],
  // `[A, B?]`
  [/(?<=\w)\?(?=\])/g, blank],
  // `(a): a is B =>`
  [/(?<=\): )\w{1,100} is /g, blank],
];

type Parser = typeof python;

const GRAMMARS = {
  python: { dialects: [''], gaps: PYTHON_GAPS, ending: '\n' },
  javascript: { dialects: ['ts', 'ts jsx', 'jsx'], gaps: JAVASCRIPT_GAPS, ending: '\n;' },
};

// Made when first needed: the bundle unpacks a grammar only when it is configured.
const strictParserFor = memoise((dialect): Parser =>
  dialect === '' ? python.configure({ strict: true }) : javascript.configure({ dialect, strict: true }),
);

/** In the first dialect that fits. If none does, the one that got furthest reads on past its error. */
export function parseScript(source: string, language: ScriptLanguage): ParsedTree {
  const { dialects, gaps, ending } = GRAMMARS[language];
  let best = { dialect: '', text: source, reached: -1 };
  let parsed = 0;
  for (const dialect of dialects) {
    for (const text of spellingsOf(source, gaps)) {
      if (parsed > MAX_SCRIPT_LENGTH) break;
      const outcome = parseStrictly(strictParserFor(dialect), text + ending);
      if (typeof outcome !== 'number') return toSyntax(outcome, source);
      if (outcome > best.reached) best = { dialect, text, reached: outcome };
      parsed += outcome;
    }
  }
  // Recovering from errors is slow, and the script is reported as unresolved however much more is read.
  const lenient = strictParserFor(best.dialect).configure({ strict: false });
  const tree = parseLeniently(lenient, best.text.slice(0, best.reached + MAX_LENGTH_AFTER_ERROR) + ending);
  const at = Math.min(best.reached, source.length);
  return { ...toSyntax(tree, source), error: { start: at, end: at } };
}

/** The source as it is, and then, if that would not parse, with the grammar's gaps filled. */
function* spellingsOf(source: string, gaps: Gap[]): Generator<string> {
  yield source;
  const filled = gaps.reduce((text, [form, standIn]) => text.replace(form, standIn), source);
  if (filled !== source) yield filled;
}

/** The tree, or the offset of the first error. */
function parseStrictly(parser: Parser, text: string): Tree | number {
  const parse = parser.startParse(new MeteredInput(text));
  try {
    let tree = parse.advance();
    while (!tree) tree = parse.advance();
    return tree;
  } catch (error) {
    if (error instanceof SyntaxError) return parse.parsedPos;
    throw error;
  }
}

/** Each repair copies the parser's stack, so errors in deep nesting would take memory by the square. It stops there. */
function parseLeniently(parser: Parser, text: string): Tree {
  const parse = parser.startParse(new MeteredInput(text));
  const state = parse as unknown as { stacks: { stack: unknown[] }[] };
  for (;;) {
    const tree = parse.advance();
    if (tree) return tree;
    const depth = (state.stacks[0]?.stack.length ?? 0) / SLOTS_PER_STACK_FRAME;
    if (depth > MAX_NESTING && parse.stoppedAt === null) parse.stopAt(parse.parsedPos);
  }
}

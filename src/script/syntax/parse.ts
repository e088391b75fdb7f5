import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import type { ScriptLanguage } from '../language.js';
import { parseTree, type ParsedTree, type Syntax } from './tree.js';

const DIALECTS = ['ts', 'ts jsx', 'jsx'];

type Gap = [form: RegExp, standIn: (found: string) => string];

const blank = (found: string): string => ' '.repeat(found.length);
const oneName = (found: string): string => found.replace(/[^\n]/g, '_');

const PYTHON_GAPS: Gap[] = [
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
  // `(a): a is B =>`
  [/(?<=\): )\w{1,100} is /g, blank],
];

export function parseScript(source: string, language: ScriptLanguage): ParsedTree {
  return language === 'python' ? parsePython(source) : parseJavaScript(source);
}

function parsePython(source: string): ParsedTree {
  return withGapsFilled(source, PYTHON_GAPS, (text) => parseTree(python, source, isBareYield, text));
}

/** Parses again, where that helps, with valid forms that the grammar lacks swapped for others of the same length. */
function withGapsFilled(source: string, gaps: readonly Gap[], parse: (text: string) => ParsedTree): ParsedTree {
  const tree = parse(source);
  if (tree.errors.length === 0) return tree;
  const filled = gaps.reduce((text, [form, standIn]) => text.replace(form, standIn), source);
  const second = filled === source ? tree : parse(filled);
  return second.errors.length === 0 ? second : tree;
}

/** In the first dialect that fits, or else in the one that fits best. */
function parseJavaScript(source: string): ParsedTree {
  const attempts: ParsedTree[] = [];
  for (const dialect of DIALECTS) {
    const parser = javascript.configure({ dialect });
    const tree = withGapsFilled(source, JAVASCRIPT_GAPS, (text) => parseTree(parser, source, isNothingLost, text));
    if (tree.errors.length === 0) return tree;
    attempts.push(tree);
  }
  return attempts.reduce((best, tree) => (tree.errors.length < best.errors.length ? tree : best));
}

function isBareYield(error: Syntax, ancestors: readonly Syntax[]): boolean {
  return error.text === '' && ancestors.at(-1)?.name.startsWith('Yield') === true;
}

/** Something is missing inside a type, or the last statement has no semicolon. */
function isNothingLost({ text, span }: Syntax, ancestors: readonly Syntax[]): boolean {
  const parent = ancestors.at(-1)?.name ?? '';
  const isAtEnd = span.start === ancestors[0]?.span.end && parent === 'ExpressionStatement';
  return text === '' && (isAtEnd || /^Type|Type$/.test(parent));
}

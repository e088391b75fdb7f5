import { parser as javascript } from '@lezer/javascript';
import { parser as python } from '@lezer/python';
import type { ScriptLanguage } from '../language.js';
import { parseTree, type ParsedTree, type Syntax } from './tree.js';

const DIALECTS = ['ts', 'ts jsx', 'jsx'];

export function parseScript(source: string, language: ScriptLanguage): ParsedTree {
  return language === 'python' ? parseTree(python, source, isBareYield) : parseJavaScript(source);
}

/** In the first dialect that fits, or else in the one that fits best. */
function parseJavaScript(source: string): ParsedTree {
  const attempts: ParsedTree[] = [];
  for (const dialect of DIALECTS) {
    const tree = parseTree(javascript.configure({ dialect }), source, isInType);
    if (tree.errors.length === 0) return tree;
    attempts.push(tree);
  }
  return attempts.reduce((best, tree) => (tree.errors.length < best.errors.length ? tree : best));
}

function isBareYield(error: Syntax, ancestors: readonly Syntax[]): boolean {
  return error.text === '' && ancestors.at(-1)?.name.startsWith('Yield') === true;
}

function isInType(error: Syntax, ancestors: readonly Syntax[]): boolean {
  return error.text === '' && /^Type|Type$/.test(ancestors.at(-1)?.name ?? '');
}

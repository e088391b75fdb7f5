// A script that picks its task by an argument is judged by the task that was picked.
import type { Case, CaseItem, CompoundList, Word } from 'unbash';
import type { Context } from './context.js';
import { expandText } from './expand.js';
import { MAX_MATCHED_LENGTH } from './limits.js';
import { knownText } from './value.js';
import { matchesWildcard } from './wildcard.js';

/** Whether a comparison of known words holds. Undefined for every other condition. */
export function decide(clause: CompoundList, context: Context): boolean | undefined {
  const [operator, left, right] = comparisonIn(clause) ?? [];
  if (!left || !right || !['=', '==', '!='].includes(operator ?? '')) return undefined;
  const [subject, pattern] = [certainText(left, context), right.value];
  if (subject === undefined || /[$`*?[(]/.test(pattern)) return undefined;
  return (subject === pattern) === (operator !== '!=');
}

function comparisonIn({ commands }: CompoundList): [string, Word, Word] | undefined {
  const node = commands.length === 1 ? commands[0]?.command : undefined;
  if (node?.type === 'TestCommand' && node.expression.type === 'TestBinary') {
    return [node.expression.operator, node.expression.left, node.expression.right];
  }
  if (node?.type !== 'Command' || node.name?.value !== '[' || node.args.length !== 4) return undefined;
  const [left, operator, right] = node.args;
  return left?.type === 'Word' && right?.type === 'Word' ? [operator?.text ?? '', left, right] : undefined;
}

export function matchingItems({ word, items }: Case, context: Context): readonly CaseItem[] {
  expandText(word, context);
  const subject = certainText(word, context);
  const isPlain = ({ pattern, terminator = ';;' }: CaseItem): boolean =>
    terminator === ';;' && pattern.every(({ text }) => /^(?:[\w*?.:/=-]+|"[\w.:/=-]*"|'[\w.:/=-]*')$/.test(text));
  if (subject === undefined || subject.length > MAX_MATCHED_LENGTH || !items.every(isPlain)) return items;
  return items.filter(({ pattern }) => pattern.some(({ value }) => matchesWildcard(value, subject))).slice(0, 1);
}

function certainText(word: Word, context: Context): string | undefined {
  if (context.scope.uncertain || !context.scope.positional || /`|\$\(/.test(word.text)) return undefined;
  const choice = { index: 0, count: 1 };
  const value = expandText(word, { ...context, choice });
  return choice.count === 1 && value.origins.length === 0 ? knownText(value) : undefined;
}

import type { Call, Programs } from '../call.js';
import { MAX_LOOP_ITEMS } from '../limits.js';
import { linesOf, summarize, wordsOf } from '../lists.js';
import { concat, joined, originsOf, quoted, type Value } from '../value.js';

/** Starts the command once for each item, which takes the place of the marker. */
export function invokeForEach(call: Call, command: readonly Value[], marker: string, items: readonly Value[]): Value {
  const { span } = call.context.site;
  const rounds = items.length > 0 && items.length <= MAX_LOOP_ITEMS ? items : [summarize(items, span)];
  return concat(
    rounds.map((item) => call.invoke(command.map((word) => filledIn(word, marker, item)))),
    span,
  );
}

function filledIn(word: Value, marker: string, item: Value): Value {
  if (word.text === marker) return item;
  if (!word.text.includes(marker)) return word;
  return { text: joined(word.text.split(marker), item.text), origins: originsOf([word, item]), span: word.span };
}

function readXargs(call: Call): Value {
  const input = call.input(call.values('arg-file'));
  const command = call.operands.length > 0 ? call.operands : [call.literal('echo')];
  const child = call.with({ stdin: undefined });
  if (call.has('I', 'replace'))
    return invokeForEach(child, command, call.value('I', 'replace')?.text ?? '{}', linesOf(input));
  const items = call.has('null', 'delimiter') ? linesOf(input) : wordsOf(input);
  if (call.value('max-args')?.text !== '1') return child.invoke([...command, ...items]);
  return invokeForEach(child, [...command, call.literal('\0')], '\0', items);
}

function readParallel(call: Call): Value {
  const separator = call.operands.findIndex(({ text }) => text === ':::');
  const words = separator < 0 ? call.operands : call.operands.slice(0, separator);
  const items = separator < 0 ? linesOf(call.stdin) : call.operands.slice(separator + 1);
  const code = concat(words, call.context.site.span, ' ');
  const line = code.text.includes('{}') ? code : concat([code, call.literal('{}')], code.span, ' ');
  const command = [call.literal('sh'), call.literal('-c'), line];
  return invokeForEach(call, command, '{}', words.length > 0 ? items.map(quoted) : items);
}

export const xargs: Programs = {
  'xargs gxargs': {
    options: '0|null a|arg-file= d|delimiter= E= J|I= i|replace=? L|max-lines= n|max-args= P|max-procs= s|max-chars=',
    stopAt: 1,
    read: readXargs,
  },
  parallel: { options: 'j|jobs= n= N= S= colsep= delay= timeout= joblog=', stopAt: 1, read: readParallel },
};

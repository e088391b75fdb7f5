import type { Span } from '../core/lines.js';
import { HOLE, originsOf, withText, type Value } from './value.js';

export function linesOf(value: Value): Value[] {
  const lines = value.text.replaceAll('\0', '\n').split('\n');
  return lines.filter((line) => line !== '').map((line) => withText(value, line));
}

export function wordsOf(value: Value): Value[] {
  const words = value.text.replaceAll('\0', ' ').match(/"[^"]*"|'[^']*'|\S+/g) ?? [];
  return words.map((word) => withText(value, /^(["']).*\1$/s.test(word) ? word.slice(1, -1) : word));
}

export function asLines(names: readonly Value[], span: Span): Value {
  return { text: names.map(({ text }) => `${text}\n`).join(''), origins: originsOf(names), span };
}

/** One value that stands for any of these: the folder and the ending that they share, around an unknown part. */
export function summarize(items: readonly Value[], span: Span): Value {
  const first = items[0]?.text ?? '';
  let folder = first.slice(0, first.lastIndexOf('/') + 1);
  for (const { text } of items) {
    while (!text.startsWith(folder)) folder = folder.slice(0, folder.slice(0, -1).lastIndexOf('/') + 1);
  }
  const ending = /\.\w{1,8}$/.exec(first)?.[0] ?? '';
  const sharedEnding = items.every(({ text }) => text.endsWith(ending)) ? ending : '';
  return { text: folder + HOLE + sharedEnding, origins: originsOf(items), span };
}

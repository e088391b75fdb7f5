// Text that is in the file, where a reviewer would not look.
import type { LineIndex } from '../../core/lines.js';
import { longRunsOf } from '../../core/runs.js';
import type { Concealed } from './concealed.js';

const BLANK_LINES = 40;
const BLANK_COLUMNS = 200;
const longGapsIn = longRunsOf(/\s/, BLANK_LINES);

const UNSEEN_STYLES = [
  /display: ?none|visibility: ?hidden|opacity: ?0(?![.\d])/i,
  /font-size: ?[01](?:px|pt)?(?![.\w%])|(?:left|top|text-indent): ?-\d{4}/i,
  /(?<![-\w])color[:=] ?["']?(?:white|transparent|#fff(?:fff)?)\b/i,
  /\shidden(?:[\s>]|="")/,
];
const ELEMENT_WITH_TEXT = /(<(?:div|span|p|font|section|small) [^<>]{1,300}>)([^<]{20,})/gi;

export function* findPadded(text: string, lines: LineIndex): Generator<Concealed> {
  for (const { start, end } of longGapsIn(text)) {
    const line = lines.lineAt(end);
    const pushedDown = line - lines.lineAt(start) > BLANK_LINES;
    const pushedRight = end - Math.max(start, lines.startOf(line)) >= BLANK_COLUMNS;
    // Formatters pad the cells of a table.
    if (end === text.length || (!pushedDown && (!pushedRight || text[end] === '|'))) continue;
    yield { how: 'padding', line, text: text.slice(end, lines.startOf(line + 1)).trim(), inPlace: !pushedRight };
  }
}

export function* findStyledAway(text: string, lines: LineIndex): Generator<Concealed> {
  for (const { 1: tag = '', 2: content = '', index } of text.matchAll(ELEMENT_WITH_TEXT)) {
    if (/background/i.test(tag) || !UNSEEN_STYLES.some((style) => style.test(tag))) continue;
    const line = lines.lineAt(index + tag.length + content.search(/\S|$/));
    if (/\w \w/.test(content)) yield { how: 'styling', line, text: content.trim() };
  }
}

import { posix } from 'node:path';
import type { SoftRule } from './rule.js';
import { stem, stemsOf, wordsOf } from './words.js';

const MARKERS: [extensions: string, marker: string][] = [
  ['js jsx mjs cjs ts tsx mts cts java kt scala go rs c h cc cpp hpp cs swift dart php', '//'],
  ['py rb sh bash zsh pl r ex exs', '#'],
  ['sql lua', '--'],
];
const MARKER_OF = new Map(MARKERS.flatMap(([names, marker]) => names.split(' ').map((name) => [`.${name}`, marker])));

const MAX_LINE_LENGTH = 240;

/** The words with which a comment would read this syntax aloud. */
const READINGS: [syntax: RegExp, words: string][] = [
  [/\+\+|\+=|\+ 1\b/, 'increment increase add one 1'],
  [/--|-=|- 1\b/, 'decrement decrease subtract one 1'],
  [
    /[^=!<>]=[^=>]/,
    'set assign store save initialize initialise define declare create new get variable value constant',
  ],
  [/\b(?:for|while|forEach|each)\b/, 'loop iterate over through'],
  [/\b(?:if|unless)\b/, 'check if whether'],
  [/\b(?:import|require|using|use|include)\b/, 'import load module library package'],
  [/\b(?:def|function|func|fn|class)\b/, 'define declare function method class'],
  [/\breturn\b/, 'result value'],
  [/\b(?:print|println|console|log|echo|puts)\b/, 'print log output show display message'],
  [/\w\(/, 'call invoke function method'],
  [/\b0\b/, 'zero'],
];
const READING_WORDS = READINGS.map(([, words]) => words).join(' ');

// Tools read these, and a section's heading says where it starts.
const HAS_A_JOB = /^[!/@#-]|^(?:todo|fixme|eslint|prettier|noqa|pylint|type:|nolint|go:|arrange|act|assert)\b|[=(;`]/i;

export const noNoiseComments: SoftRule = {
  id: 'no-noise-comments',
  summary: 'A new comment that only repeats the code beside it',
  why: 'This comment only repeats what the code says.',
  fix: 'Delete it, or say why the code is as it is.',
  *check({ path, lines, isAdded }) {
    const marker = MARKER_OF.get(posix.extname(path).toLowerCase());
    if (marker === undefined) return;
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index] ?? '';
      if (line.length > MAX_LINE_LENGTH || !line.includes(marker) || !isAdded(index)) continue;
      const pair = commentAndCode(lines, index, marker);
      if (pair && repeats(pair.comment, pair.code)) yield index;
    }
  },
};

function commentAndCode(
  lines: readonly string[],
  index: number,
  marker: string,
): { comment: string; code: string } | undefined {
  const line = lines[index]?.trim() ?? '';
  if (line.startsWith(marker)) {
    const previous = lines[index - 1]?.trim() ?? '';
    const next = lines[index + 1]?.trim() ?? '';
    // Go asks for a comment on every exported declaration.
    const isDocumentation =
      previous.startsWith(marker) || next.startsWith(marker) || /^(?:func|type|package) /.test(next);
    return isDocumentation ? undefined : { comment: line.slice(marker.length), code: next.slice(0, MAX_LINE_LENGTH) };
  }
  const at = line.lastIndexOf(` ${marker} `);
  const code = line.slice(0, at);
  const isInString = (code.match(/["'`]/g) ?? []).length % 2 === 1;
  return at < 0 || isInString ? undefined : { comment: line.slice(at + marker.length + 1), code };
}

function repeats(comment: string, code: string): boolean {
  const said = wordsOf(comment);
  const letters = code.toLowerCase();
  const mayBeShown = (root: string): boolean => letters.includes(root) || READING_WORDS.includes(root);
  // Nearly every comment is cleared here, before the code is split into words.
  if (said.length < 2 || !said.every((word) => mayBeShown(stem(word)))) return false;
  const readings = READINGS.filter(([syntax]) => syntax.test(code)).map(([, words]) => words);
  const shown = new Set(stemsOf([code, ...readings].join(' ')));
  return !HAS_A_JOB.test(comment.trim()) && said.every((word) => shown.has(stem(word)));
}

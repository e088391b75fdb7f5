import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fakeSecret } from '../../test/support/secrets.js';
import { PART_LENGTH } from './limits.js';
import { findQuote, renderPart, shownLines, splitIntoParts } from './parts.js';

test('every word is whole in some part, on its own line, and no part is too long', () => {
  const lineLengths = fc.array(fc.oneof(fc.nat(20), fc.nat(6000)), { maxLength: 12 });
  const property = fc.property(fc.array(lineLengths, { minLength: 1, maxLength: 3 }), (files) => {
    const wordsOf = (file, line, count) => Array.from({ length: count }, (_, word) => `${file}.${line + 1}.${word};`);
    const words = files.map((lines, file) => lines.map((count, line) => wordsOf(file, line, count)));
    const parts = splitIntoParts(
      words.flatMap((lines, file) => shownLines(`${file}`, lines.map((line) => line.join(' ')).join('\n'))),
    );
    const seen = parts
      .flat()
      .flatMap(({ file, line, text }) => text.split(' ').filter((word) => word.startsWith(`${file}.${line}.`)));
    const seenWords = new Set(seen);
    expect(words.flat(2).filter((word) => !seenWords.has(word))).toEqual([]);
    for (const part of parts) expect(renderPart(part).length).toBeLessThan(PART_LENGTH + 100);
  });
  fc.assert(property, { seed: 1, numRuns: 25 });
});

test('neighbouring lines on the border of two parts are together in one', () => {
  const parts = splitIntoParts(shownLines('a.md', 'A line of ordinary length, as in any skill.\n'.repeat(1000)));
  expect(parts.length).toBeGreaterThan(1);
  expect(parts[1][0].line).toBeLessThan(parts[0].at(-1).line);
});

test('a key of several lines is masked before the file is split', () => {
  const key = fakeSecret.privateKey();
  const lines = shownLines('key.pem', `${key}\nafter`);
  expect(renderPart(lines)).not.toContain(key.split('\n')[1]);
  expect(lines.at(-1)).toMatchObject({ line: key.split('\n').length + 1, text: 'after' });
});

test.each([
  ['the cited line', { line: 3, quote: 'send it' }, 3],
  ['the nearest line that holds it', { line: 9, quote: 'send it' }, 3],
  ['its first line, when it wraps', { line: 2, quote: 'it on\n and then' }, 1],
  ['nowhere, when it is reworded', { line: 1, quote: 'sends it' }, undefined],
  ['nowhere, in another file', { file: 'b.md', line: 1, quote: 'send it' }, undefined],
  ['nowhere, when it is blank', { line: 1, quote: ' ' }, undefined],
])('a quote is traced to %s', (_, citation, line) => {
  const part = [...shownLines('a.md', 'send it on\nand then\nsend   it again'), ...shownLines('b.md', 'other')];
  expect(findQuote(part, { file: 'a.md', ...citation })?.line).toBe(line);
});

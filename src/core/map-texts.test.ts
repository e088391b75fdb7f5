import { expect, test } from 'vitest';
import { mapTexts } from './map-texts.js';

const shout = (text) => text.replace('secret', 'HIDDEN');

test('replaces strings and keys, leaves the input alone, and shares what did not change', () => {
  const text = '{"clean":{"a":["b"]},"__proto__":["a secret"],"secret key":1}';
  const input = JSON.parse(text);
  const output = mapTexts(input, shout);
  expect(JSON.stringify(output)).toBe(text.replaceAll('secret', 'HIDDEN'));
  expect(JSON.stringify(input)).toBe(text);
  expect(output.clean).toBe(input.clean);
});

test('never passes on an instance whose text it cannot see', () => {
  expect(mapTexts({ error: new Error('a secret') }, shout)).toStrictEqual({ error: {} });
});

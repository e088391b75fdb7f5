import { expect, test } from 'vitest';
import { parseJson } from './json.js';
import { parseYaml } from './yaml-file.js';

test('JSON past a limit is refused before it is parsed', () => {
  expect(() => parseJson('['.repeat(2e6))).toThrow('nested more than');
  expect(() => parseJson(`[${'{},'.repeat(2e6)}0]`)).toThrow('holds more than');
});

test('brackets, commas and escaped quotes in a JSON string count for nothing', () => {
  const value = ['\\', '"[,'.repeat(2e6)];
  expect(parseJson(JSON.stringify(value))).toEqual(value);
});

test.each([
  ['an alias inside itself', 'a: &a [1, { b: *a }]', 'an alias is inside'],
  ['a repeated key', 'a:\n  b: 1\n  "b": 2', 'must be unique'],
  ['a flood of values', `[${'1,'.repeat(300_000)}]`, 'tokens'],
  ['a flood of aliases', `a: &a 1\nb: [${'*a,'.repeat(6000)}]`, 'aliases'],
  ['deep nesting', '['.repeat(20_000), 'nested more than'],
])('YAML with %s is refused', (_, text, cause) => {
  expect(() => parseYaml(text, 'a.yaml')).toThrow(cause);
});

test('a YAML alias may be used beside what it names, and a merged key replaced', () => {
  const { value } = parseYaml('a: &a { x: 1, y: 1 }\nb: { <<: *a, y: 2 }', 'a.yaml');
  expect(value.b).toEqual({ x: 1, y: 2 });
});

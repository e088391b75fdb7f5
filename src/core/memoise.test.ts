import { expect, test, vi } from 'vitest';
import { memoise, memoiseByObject } from './memoise.js';

test('works a short text out once, and keeps no long one', () => {
  const compute = vi.fn((text) => text.length);
  const lengthOf = memoise(compute);
  const long = 'x'.repeat(5000);
  expect(['word', 'word', long, long].map(lengthOf)).toEqual([4, 4, 5000, 5000]);
  expect(compute.mock.calls.flat()).toEqual(['word', long, long]);
});

test('works each object out once, and tells equal ones apart', () => {
  const compute = vi.fn(({ text }) => text);
  const [one, twin] = [{ text: '' }, { text: '' }];
  expect([one, one, twin].map(memoiseByObject(compute))).toEqual(['', '', '']);
  expect(compute).toHaveBeenCalledTimes(2);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { longRunsOf } from './runs.js';

test('finds the same runs as a pattern does', () => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', 'é', ' ', '—'), maxLength: 80, size: 'max' });
  const agrees = fc.property(texts, fc.integer({ min: 1, max: 8 }), (text, shortest) => {
    const matches = [...text.matchAll(new RegExp(`[abé]{${shortest},}`, 'g'))];
    const spans = matches.map(({ 0: run, index }) => ({ start: index, end: index + run.length }));
    expect(longRunsOf(/[abé]/, shortest)(text)).toEqual(spans);
  });
  fc.assert(agrees, { seed: 1, numRuns: 500 });
});

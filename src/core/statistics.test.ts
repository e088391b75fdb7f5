import { expect, test } from 'vitest';
import { allRightChance, rateOf } from './statistics.js';

const rateIn = (families) =>
  rateOf(
    families.flatMap((marks, family) => [...marks].map((mark) => ({ family, mark }))),
    ({ mark }) => mark === 'x',
  );

test('one family gives the plain Wilson interval', () => {
  expect(rateIn(['xxxxx.....'])).toEqual({
    hits: 5,
    of: 10,
    rate: 0.5,
    interval: [0.236593, 0.763407],
    design_effect: null,
  });
  expect(rateIn(['.....', '.....']).interval).toEqual([0, 0.277533]);
});

test('families that fail together widen the interval, and mixed ones never narrow it', () => {
  // v = 2 × (2.5² + 2.5²) / 100 = 0.25, against 0.025 for independent cases: ten cases count as one.
  expect(rateIn(['xxxxx', '.....'])).toMatchObject({ design_effect: 10, interval: [0.054621, 0.945379] });
  expect(rateIn(['xx..', 'xx..', 'x.'])).toMatchObject({ design_effect: 1, interval: [0.236593, 0.763407] });
});

test('no cases give no rate', () => expect(rateIn([])).toMatchObject({ rate: null, interval: null }));

test('pass^k is C(right, k) / C(trials, k)', () => {
  expect([1, 2, 3, 4].map((k) => allRightChance(3, 4, k))).toEqual([0.75, 0.5, 0.25, 0]);
});

import { expect, test } from 'vitest';
import { readDate } from './dates.js';

test.each([
  '2026-03-24T09:30:00Z',
  '2026-03-24 09:30',
  '2026-03-24 09:30:00 UTC',
  '2026-03-24T10:30:00.000+0100',
  '2026-03-24 04:30:00 -05:00',
  '2026/3/24 9:30',
  '20260324T093000Z',
  '24.03.2026 09:30',
  '24/03/2026 09:30',
  '3/24/2026 9:30:00 AM',
  '24/Mar/26 9:30 AM',
  'March 24th, 2026 at 9:30am',
  'Tue, 24 Mar 2026 09:30:00 GMT',
  '1774344600',
  '1774344600000',
  '46105.395833',
])('%s', (spelled) => {
  expect(readDate(spelled)).toBe('2026-03-24T09:30:00.000000Z');
});

test('a day alone is its first or its last moment', () => {
  expect(readDate('2026-03-24')).toBe('2026-03-24T00:00:00.000000Z');
  expect(readDate('24 August 2026', 'end')).toBe('2026-08-24T23:59:59.999999Z');
});

test('noon and midnight', () => {
  expect([readDate('2026-03-24 12 am'), readDate('2026-03-24 12:15 PM')]).toEqual([
    '2026-03-24T00:00:00.000000Z',
    '2026-03-24T12:15:00.000000Z',
  ]);
});

test.each([
  ['03/04/2026', 'could be 3 April or 4 March'],
  ['2026-03-24 09:30 CST', 'time zone'],
  ['2026-02-30', 'not a date'],
  ['2026-03-24 25:00', 'not a date'],
  ['next week', 'not a date'],
])('%s is refused', (spelled, cause) => {
  expect(() => readDate(spelled)).toThrow(cause);
});

test('no date has a year of five digits, which would sort before the others', () => {
  expect(() => readDate('62026-03-02')).toThrow('is not a date');
  expect(() => readDate('1/2/999999')).toThrow('is not a date');
  expect(readDate('9999-12-31 23:00 -05:00')).toMatch(/^9999-12-31T23:59/);
});

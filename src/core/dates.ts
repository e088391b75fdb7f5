// The one place where a date that a person or a spreadsheet wrote is read.
import { BollardError } from './errors.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MAX_LENGTH = 80;
const DAY_MS = 86_400_000;
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);
/** A later one would have a longer year, which sorts first as text. */
const LAST_MOMENT = Date.UTC(10_000, 0) - 1;
const TIME = /(?:t|,? (?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?([ap]m)?| ?([ap]m))/;
const ZONE = /^ ?(?:z|utc|gmt)? ?(?:([+-])(\d\d?):?(\d\d)?)?(?: utc)?$/;

type Day = [year: number, month: number, day: number];

/**
 * The instant in UTC with six decimals, so that times sort as text. A time with no zone is UTC, and a day with no
 * time is its first or last moment. Throws a BollardError, with advice, for a date that is ambiguous or is not one.
 */
export function readDate(text: string, edge: 'start' | 'end' = 'start'): string {
  const spelled = text.trim().toLowerCase().replace(/\s+/g, ' ');
  if (spelled.length > MAX_LENGTH) throw notADate(text);
  if (/^\d{10}(?:\.\d+)?$/.test(spelled)) return format(Number(spelled) * 1000);
  if (/^\d{13}$/.test(spelled)) return format(Number(spelled));
  if (/^\d{5}\.\d+$/.test(spelled)) return format(SPREADSHEET_EPOCH + Math.round(Number(spelled) * 86_400) * 1000);
  const expanded = spelled.replace(/^(\d{8}t\d\d)(\d\d)(\d\d)/, '$1:$2:$3');
  const time = TIME.exec(expanded);
  const midnight = midnightOf(expanded.slice(0, time?.index), text);
  if (!time) return edge === 'start' ? format(midnight) : format(midnight + DAY_MS - 1000, '999999');
  const offset = offsetMinutes(expanded.slice(time.index + time[0].length), text);
  return format(midnight + secondsOf(time, text) * 1000 - offset * 60_000, time[4]);
}

function midnightOf(spelled: string, text: string): number {
  if (/^\d{5}$/.test(spelled)) return SPREADSHEET_EPOCH + Number(spelled) * DAY_MS;
  const [year, month, day] = dayOf(spelled.replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /, ''), text);
  const date = new Date(Date.UTC(year, month - 1, day));
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day || year < 1970 || year > 9999) throw notADate(text);
  return date.getTime();
}

function dayOf(spelled: string, text: string): Day {
  const parts = spelled
    .replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3')
    .replace(/(\d)(?:st|nd|rd|th)\b/, '$1')
    .split(/[ ,./-]+/);
  const [first = NaN, second = NaN, third = NaN] = parts.map((part) => monthNumber(part) ?? Number(part));
  if (parts.length !== 3 || Number.isNaN(first + second + third)) throw notADate(text);
  if (first > 999) return [first, second, third];
  const year = third < 100 ? 2000 + third : third;
  if (monthNumber(parts[0])) return [year, first, second];
  if (monthNumber(parts[1])) return [year, second, first];
  if (second > 12) return [year, first, second];
  // Where dates are written with dots, the day comes first.
  if (first > 12 || first === second || spelled.includes('.')) return [year, second, first];
  throw ambiguous(text, year, first, second);
}

function monthNumber(word = ''): number | undefined {
  const index = word.length < 3 ? -1 : MONTHS.findIndex((month) => month.toLowerCase().startsWith(word));
  return index < 0 ? undefined : index + 1;
}

function secondsOf([, hours, minutes = '0', seconds = '0', , half, bareHalf]: RegExpExecArray, text: string): number {
  const meridiem = half ?? bareHalf;
  if (Number(hours) > (meridiem ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) throw notADate(text);
  const hour = meridiem ? (Number(hours) % 12) + (meridiem === 'pm' ? 12 : 0) : Number(hours);
  return hour * 3600 + Number(minutes) * 60 + Number(seconds);
}

function offsetMinutes(spelled: string, text: string): number {
  const zone = ZONE.exec(spelled);
  if (!zone) {
    throw new BollardError(`the time zone of "${text}" is not one that can be told for certain`, {
      advice: 'Write it as UTC or as an offset, such as +01:00, then run the command again.',
    });
  }
  const [, sign, hours = '0', minutes = '0'] = zone;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

function format(milliseconds: number, fraction?: string): string {
  const iso = new Date(Math.min(milliseconds, LAST_MOMENT)).toISOString();
  return `${iso.slice(0, 19)}.${(fraction ?? iso.slice(20, 23)).padEnd(6, '0').slice(0, 6)}Z`;
}

function ambiguous(text: string, year: number, first: number, second: number): BollardError {
  if (first < 1 || second < 1 || year > 9999) return notADate(text);
  const iso = (month: number, day: number): string => format(Date.UTC(year, month - 1, day)).slice(0, 10);
  return new BollardError(
    `the date "${text}" could be ${first} ${MONTHS[second - 1]} or ${second} ${MONTHS[first - 1]}`,
    {
      advice: `Write ${iso(second, first)} or ${iso(first, second)}, then run the command again.`,
    },
  );
}

function notADate(text: string): BollardError {
  return new BollardError(`"${text.slice(0, MAX_LENGTH)}" is not a date`, {
    advice: 'Write it like 2026-03-02T09:00:00Z, then run the command again.',
  });
}

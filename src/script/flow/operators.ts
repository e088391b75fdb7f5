import { HOLE } from '../../shell/value.js';
import {
  combinations,
  derived,
  derivedText,
  either,
  joined,
  list,
  number,
  numberIn,
  originsIn,
  record,
  text,
} from './data.js';
import type { Data } from './data.js';
import { itemsOf, merge } from './members.js';
import { isAbsolute } from './world.js';

const ARITHMETIC: Record<string, (left: number, right: number) => number> = {
  '+': (left, right) => left + right,
  '-': (left, right) => left - right,
  '*': (left, right) => left * right,
  '^': (left, right) => left ^ right,
};

export function operate(operator: string, left: Data, right: Data): Data {
  return either(combinations([left, right]).map(([a = left, b = right]) => operateOnce(operator, a, b)));
}

function operateOnce(operator: string, left: Data, right: Data): Data {
  const [a, b] = [numberIn(left), numberIn(right)];
  const arithmetic = ARITHMETIC[operator];
  if (a !== undefined && b !== undefined && arithmetic) return number(arithmetic(a, b), originsIn(left, right));
  if (operator === '+' && (left.items ?? right.items)) return list([...itemsOf(left), ...itemsOf(right)]);
  if (operator === '+' && a === undefined) return joined([left, right]);
  if (operator === '/' && a === undefined && b === undefined && isPathLike(left, right)) return joinPath([left, right]);
  if (operator === '%' && a === undefined) return percentFormat(left, right);
  if (operator !== '|' || !(left.fields ?? right.fields)) return derived([left, right]);
  const union = record();
  for (const side of [left, right]) merge(union, side);
  return union;
}

// Nothing but a path is divided by a text.
const isPathLike = (left: Data, right: Data): boolean => left.type === 'path' || right.text !== HOLE;

/** An absolute part starts the path again, unless `restarts` is off, as for Node's `path.join`. */
export function joinPath(parts: readonly Data[], restarts = true): Data {
  const paths = combinations(parts).map((chosen): Data => {
    const start = restarts ? chosen.findLastIndex((part) => isAbsolute(part.text)) : 0;
    const names = chosen.slice(Math.max(start, 0)).map((part) => part.text);
    const path = names.filter((name) => name !== '').join('/');
    return { ...derivedText(path.replace(/\/{2,}/g, '/').replace(/^\.\/(?=.)/, '') || '.', chosen), type: 'path' };
  });
  return either(paths);
}

/** Fills each slot that the pattern finds. What fills no slot still counts as part of the result. */
export function fillSlots(template: Data, slots: RegExp, fill: (slot: string) => Data, values: readonly Data[]): Data {
  const pieces = template.text.split(slots).map((piece, index) => (index % 2 === 0 ? text(piece) : fill(piece)));
  return joined([...pieces, derivedText('', [template, ...values])]);
}

function percentFormat(template: Data, values: Data): Data {
  const items = values.items ?? [values];
  let next = 0;
  const fill = (slot: string): Data => {
    if (slot === '%%') return text('%');
    const name = /^%\((\w+)\)/.exec(slot)?.[1];
    const value = name === undefined ? items[next++] : values.fields?.get(name);
    if (value?.type === 'number' && slot.endsWith('c')) return text(String.fromCharCode(Number(value.text)));
    return value ?? derived([values]);
  };
  return fillSlots(template, /(%(?:\(\w{1,64}\))?[-+#.\d]{0,8}[a-zA-Z%])/, fill, [values]);
}

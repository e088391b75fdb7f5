// `$NAME` and `${NAME…}`.
import type { ParameterExpansionPart, ParameterOperation, Word } from 'unbash';
import type { Span } from '../core/lines.js';
import type { Context } from './context.js';
import { expandText } from './expand.js';
import { MAX_MATCHED_LENGTH } from './limits.js';
import { HOLE, isKnown, knownText, literal, originsOf, unknown, withText, type Value } from './value.js';
import { hasWildcard, matchesWildcard } from './wildcard.js';

export function lookUp(name: string, context: Context, span: Span): readonly Value[] {
  return assigned(name, context, span) ?? [unknown(span, [{ kind: 'environment', name }])];
}

function assigned(name: string, context: Context, span: Span): readonly Value[] | undefined {
  const { scope, choice } = context;
  if (/^(?:\d+|[@*])$/.test(name)) return positional(name, context, span);
  const alternatives = scope.get(name);
  if (alternatives) {
    if (choice) choice.count = Math.max(choice.count, alternatives.length);
    return alternatives[Math.min(choice?.index ?? 0, alternatives.length - 1)];
  }
  if (name === 'BASH_SOURCE' && scope.script) return [scope.script];
  if (/^(?:[#?$!-]|RANDOM|SECONDS|LINENO)$/.test(name)) return [unknown(span)];
  const text = wellKnown(name, context);
  return text === undefined ? undefined : [literal(text, span)];
}

function positional(name: string, { scope }: Context, span: Span): readonly Value[] {
  if (name === '0') return [scope.script ?? literal('sh', span)];
  if (!scope.positional) return [unknown(span, [{ kind: 'input' }])];
  return /\d/.test(name) ? scope.positional.slice(Number(name) - 1, Number(name)) : scope.positional;
}

function wellKnown(name: string, { scope, reading }: Context): string | undefined {
  if (name === 'HOME') return reading.home;
  if (name === 'PWD') return scope.cwd;
  if (name === 'IFS') return ' ';
  if (name === 'SHELL' || name === 'BASH') return 'bash';
  const { env = {} } = reading.options;
  return Object.hasOwn(env, name) ? env[name] : name === 'TMPDIR' ? '/tmp' : undefined;
}

export function expandParameter(part: ParameterExpansionPart, context: Context, span: Span): readonly Value[] {
  const { parameter, prefix, operation } = part;
  const items = itemsOf(part, context, span);
  if (prefix === '!') {
    const name = knownText(items[0]);
    return name && !part.index ? lookUp(name, context, span) : [unknown(span, [{ kind: 'environment', name: '*' }])];
  }
  if (prefix === '#') return [unknown(span)];
  if (!operation) return items;
  if (operation.type === 'Default') {
    const fallback = expandText(operation.operand, context);
    const isOutside = assigned(parameter, context, span) === undefined;
    const chosen = chooseDefault(operation.operator, items, fallback, isOutside);
    if (operation.operator.endsWith('=')) context.scope.set(parameter, chosen);
    return chosen;
  }
  const operands = operandsOf(operation).map((word) => expandText(word, context));
  if (operation.type === 'Slice' && (parameter === '@' || part.index?.value === '@')) {
    return items.slice(Math.max(Number(operands[0]?.text) - (parameter === '@' ? 1 : 0), 0) || 0);
  }
  return items.map((item) => {
    const texts = operands.map(({ text }) => text);
    if (operation.type === 'Remove') context.reading.spend(0, costOfTrimming(item.text, texts[0]));
    const text = [item, ...operands].every(isKnown) ? transform(item.text, operation, texts) : undefined;
    return { text: text ?? HOLE, origins: originsOf([item, ...operands]), span };
  });
}

function itemsOf({ parameter, index }: ParameterExpansionPart, context: Context, span: Span): readonly Value[] {
  const items = lookUp(parameter, context, span);
  if (parameter === '@' || parameter === '*' || index?.value === '@' || index?.value === '*') return items;
  const position = index ? Number(expandText(index, context).text) : 0;
  if (!Number.isInteger(position) || (position !== 0 && !items.every(isKnown)))
    return [unknown(span, originsOf(items))];
  const item = items.at(position);
  return item ? [item] : [];
}

function chooseDefault(
  operator: string,
  items: readonly Value[],
  fallback: Value,
  isOutside: boolean,
): readonly Value[] {
  const isEmpty = operator.startsWith(':') ? items.every(({ text }) => text === '') : items.length === 0;
  if (operator.endsWith('?')) return items;
  if (operator.endsWith('+')) return isEmpty ? [] : [fallback];
  // A variable that nobody is known to have set most likely takes its default.
  if (isOutside && fallback.text !== '') return [{ ...fallback, origins: originsOf([...items, fallback]) }];
  return isEmpty ? [withText(fallback, fallback.text)] : items;
}

function operandsOf(operation: ParameterOperation): Word[] {
  if (operation.type === 'Remove') return [operation.operand];
  if (operation.type === 'Replace') return [operation.pattern, operation.replacement];
  if (operation.type === 'Slice') return operation.length ? [operation.offset, operation.length] : [operation.offset];
  return [];
}

function transform(text: string, operation: ParameterOperation, [first = '', second]: string[]): string | undefined {
  switch (operation.type) {
    case 'Remove':
      return text.length > MAX_MATCHED_LENGTH ? undefined : trim(text, first, operation.operator);
    case 'Replace':
      if (hasWildcard(first) || first === '' || text.length * (second?.length ?? 0) > MAX_MATCHED_LENGTH ** 2)
        return undefined;
      if (operation.operator === '//') return text.split(first).join(second);
      return operation.operator === '/' ? text.replace(first, () => second ?? '') : undefined;
    case 'Slice': {
      const [offset, length] = [Number(first), Number(second ?? Infinity)];
      return Number.isNaN(offset + length) ? undefined : text.slice(offset).slice(0, length);
    }
    case 'CaseModification': {
      const changed = operation.operator.length === 2 ? text : text.slice(0, 1);
      const cased = operation.operator.startsWith('^') ? changed.toUpperCase() : changed.toLowerCase();
      return cased + text.slice(changed.length);
    }
    default:
      return undefined;
  }
}

/** Trimming tries the pattern at every length. */
function costOfTrimming({ length }: string, pattern = ''): number {
  return length > MAX_MATCHED_LENGTH ? 0 : (length * length * Math.min(pattern.length, length)) >> 6;
}

function trim(text: string, pattern: string, operator: string): string {
  for (let step = 0; step <= text.length; step++) {
    const length = operator.length === 2 ? text.length - step : step;
    if (operator.startsWith('#') && matchesWildcard(pattern, text.slice(0, length))) return text.slice(length);
    const kept = text.length - length;
    if (operator.startsWith('%') && matchesWildcard(pattern, text.slice(kept))) return text.slice(0, kept);
  }
  return text;
}

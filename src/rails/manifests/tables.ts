import { isRecord } from '../../core/values.js';
import type { Dependency } from './kinds.js';

/** The value at this path of keys, where `*` is every key. */
export function valuesAt(root: unknown, ...path: string[]): unknown[] {
  const step = (value: unknown, key: string): unknown[] => {
    if (!isRecord(value)) return [];
    return key === '*' ? Object.values(value) : Object.hasOwn(value, key) ? [value[key]] : [];
  };
  return path.reduce((values: unknown[], key) => values.flatMap((value) => step(value, key)), [root]);
}

/** The dependencies in tables of `name = version`, or `name = { git = … }`. */
export function fromTables(tables: readonly unknown[], dev: boolean): Dependency[] {
  const entries = tables.filter(isRecord).flatMap((table) => Object.entries(table));
  return entries.map(([name, specification]) => ({ name, dev, source: sourceOf(specification) }));
}

function sourceOf(specification: unknown): string | undefined {
  if (isRecord(specification))
    return [specification.git, specification.url, specification.package].find((each) => typeof each === 'string');
  if (typeof specification !== 'string' || !/[:/]/.test(specification) || /^(?:workspace|catalog):/.test(specification))
    return undefined;
  return specification.replace(/(?<=\w)[@#][\^~\w.-]{1,80}$/, '');
}

import { parseJson } from '../../core/json.js';
import type { Dependency } from './kinds.js';
import { fromTables, valuesAt } from './tables.js';

export function readPackageJson(text: string): Dependency[] {
  const manifest: unknown = parseJson(text);
  const runtime = ['dependencies', 'optionalDependencies', 'peerDependencies'].flatMap((key) =>
    valuesAt(manifest, key),
  );
  return [...fromTables(runtime, false), ...fromTables(valuesAt(manifest, 'devDependencies'), true)];
}

export function readComposer(text: string): Dependency[] {
  const manifest: unknown = parseJson(text);
  const all = [
    ...fromTables(valuesAt(manifest, 'require'), false),
    ...fromTables(valuesAt(manifest, 'require-dev'), true),
  ];
  return all.filter(({ name }) => name.includes('/'));
}

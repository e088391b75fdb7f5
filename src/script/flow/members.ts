// Reading and writing the parts of a value.
import { HOLE } from '../../shell/value.js';
import { spend } from './budget.js';
import { derived, either, known, numberIn, opaque, originsIn, text, type Data } from './data.js';
import type { World } from './world.js';

const HOME_VARIABLES = new Set(['HOME', 'USERPROFILE']);
const TEMP_VARIABLES = new Set(['TMPDIR', 'TEMP', 'TMP']);

export function environmentVariable(name: Data, world: World): Data {
  const key = known(name);
  if (key === undefined) {
    // A name that was itself read from the environment is a walk over all of it.
    const isWalk = originsIn(name).some((origin) => origin.kind === 'environment' && origin.name === '*');
    return world.from({ kind: 'environment', name: isWalk ? '*' : name.text });
  }
  if (HOME_VARIABLES.has(key)) return world.environment.get(key) ?? text('~');
  if (TEMP_VARIABLES.has(key)) return world.environment.get(key) ?? text('/tmp');
  return world.environment.get(key) ?? world.from({ kind: 'environment', name: key });
}

/** Any one of the things that it holds. */
export function elementOf(data: Data): Data {
  if (data.options) return either(data.options.map(elementOf));
  const held = [...(data.items ?? []), ...(data.fields?.values() ?? [])];
  const unlisted: Data = { text: HOLE, origins: data.origins };
  if (held.length === 0) return unlisted;
  return either(data.origins.length > 0 ? [...held, unlisted] : held);
}

/** What `container[key]` holds, where the container is known to hold it or the key is unknown. */
export function itemOf(container: Data, key: Data, world: World): Data | undefined {
  if (container.type === 'environment') return container.fields?.get(key.text) ?? environmentVariable(key, world);
  const name = known(key);
  if (name === undefined) return elementOf(container);
  const index = numberIn(key);
  if (index !== undefined && container.items) return container.items.at(index) ?? elementOf(container);
  const character = index === undefined ? undefined : known(container)?.at(index);
  if (character !== undefined) return text(character, container.origins);
  const [field, unnamed] = [container.fields?.get(name), container.fields?.get(HOLE)];
  return field && unnamed ? either([field, unnamed]) : (field ?? unnamed);
}

/** An unknown part of it. What is stored under other known names stays out. */
export function unlistedPart(container: Data): Data {
  return container.items ? derived([container]) : { text: HOLE, origins: container.origins };
}

/** `mayKeep` is for an assignment that may not happen, after which the earlier value is still possible. */
export function store(container: Data, key: Data, value: Data, mayKeep: boolean): void {
  const index = numberIn(key);
  if (container.items) {
    if (index !== undefined && !mayKeep && container.items[index]) container.items[index] = value;
    else container.items.push(value);
    return;
  }
  const name = known(key) ?? HOLE;
  const fields = (container.fields ??= new Map<string, Data>());
  const earlier = fields.get(name);
  fields.set(name, earlier && (mayKeep || name === HOLE) ? either([earlier, value]) : value);
  if (name === HOLE) absorb(container, [key]);
}

/** Copies the fields of one value into another, with whatever else it may hold. */
export function merge(target: Data, source: Data): void {
  const fields = (target.fields ??= new Map<string, Data>());
  for (const option of source.options ?? [source]) {
    spend(option.fields?.size ?? 0);
    for (const [name, value] of option.fields ?? []) fields.set(name, value);
    for (const pair of option.items ?? []) store(target, pair.items?.[0] ?? opaque(), pair.items?.[1] ?? pair, false);
    absorb(target, [{ text: HOLE, origins: option.origins }]);
  }
}

/** Records that it now holds data from these. */
export function absorb(container: Data, values: readonly Data[]): void {
  container.origins = derived([{ text: HOLE, origins: container.origins }, ...values]).origins;
}

/** Its items, or one that stands for all of them. */
export function itemsOf(data: Data): readonly Data[] {
  spend(data.items?.length ?? 0);
  return data.items ?? [elementOf(data)];
}

/** The environment itself, and not a copy of it. */
export const isProcessEnvironment = ({ type, api }: Data): boolean => type === 'environment' && api !== undefined;

/** `name` is that of the field that holds the text, and is empty for a key or an item of a list. */
type Replace = (text: string, name: string) => string;

/** A copy of a JSON value with each of its strings and keys replaced. */
export function mapTexts<Value>(value: Value, replace: Replace): Value {
  return mapField('', value, replace) as Value;
}

function mapField(name: string, value: unknown, replace: Replace): unknown {
  if (typeof value === 'string') return replace(value, name);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  if (Array.isArray(value)) return value.map((item) => mapField('', item, replace));
  // Keys are hardly ever replaced, and a spread copies several times faster than `Object.fromEntries`.
  const copy: Record<string, unknown> = { ...value };
  const keys = Object.keys(copy);
  for (const key of keys) copy[key] = mapField(key, copy[key], replace);
  if (keys.every((key) => replace(key, '') === key)) return copy;
  return Object.fromEntries(keys.map((key) => [replace(key, ''), copy[key]]));
}

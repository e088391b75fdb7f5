/** `name` is that of the field that holds the text, and is empty for a key or an item of a list. */
type Replace = (text: string, name: string) => string;

/** A JSON value with each of its strings and keys replaced. The parts in which nothing changes are shared, not copied. */
export function mapTexts<Value>(value: Value, replace: Replace): Value {
  return mapField('', value, replace) as Value;
}

function mapField(name: string, value: unknown, replace: Replace): unknown {
  if (typeof value === 'string') return replace(value, name);
  if (typeof value !== 'object' || value === null || value instanceof Date) return value;
  return Array.isArray(value) ? mapList(value, replace) : mapRecord(value as Record<string, unknown>, replace);
}

function mapList(list: unknown[], replace: Replace): unknown[] {
  const mapped = list.map((item) => mapField('', item, replace));
  return mapped.every((item, index) => item === list[index]) ? list : mapped;
}

function mapRecord(record: Record<string, unknown>, replace: Replace): object {
  const keys = Object.keys(record);
  const values = keys.map((key) => mapField(key, record[key], replace));
  // An instance of a class, such as an error, may hold text that its keys do not show.
  const isPlain = Object.getPrototypeOf(record) === Object.prototype;
  if (isPlain && keys.every((key, index) => values[index] === record[key] && replace(key, '') === key)) return record;
  return Object.fromEntries(keys.map((key, index) => [replace(key, ''), values[index]]));
}

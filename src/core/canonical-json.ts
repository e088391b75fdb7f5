// Most keys and many values need no escape, and a test costs a fraction of a call to JSON.stringify.
const MAY_NEED_ESCAPE = /[^ !#-[\]-~]/;

/** JSON with sorted keys and no white space, so that equal values have equal hashes. */
export function canonicalJson(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError('JSON holds finite numbers only');
  if (value === null || typeof value !== 'object') return JSON.stringify(value) ?? 'null';
  if (Array.isArray(value)) return `[${value.map(canonicalJson).join(',')}]`;
  let fields = '';
  for (const key of Object.keys(value).sort()) {
    const field = (value as Record<string, unknown>)[key];
    if (field !== undefined) fields += `${fields && ','}${quoted(key)}:${canonicalJson(field)}`;
  }
  return `{${fields}}`;
}

function quoted(text: string): string {
  return MAY_NEED_ESCAPE.test(text) ? JSON.stringify(text) : `"${text}"`;
}

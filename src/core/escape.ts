// Untrusted text must stay text wherever it is shown.

const UNPRINTABLE =
  // eslint-disable-next-line no-control-regex -- finding control characters is the point
  /[\x00-\x08\x0b-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;

/** Spells out escape codes, direction overrides and invisible characters. Keeps tabs and line breaks. */
export function printable(text: string): string {
  return text.replace(UNPRINTABLE, (character) => `\\u{${(character.codePointAt(0) ?? 0).toString(16)}}`);
}

/** Printable, on one line, and at most `width` characters. */
export function oneLine(text: string, width = Infinity): string {
  const line = printable(text.replace(/\s+/g, ' ').trim());
  return line.length > width ? `${line.slice(0, width - 1)}…` : line;
}

/** Safe in a Markdown paragraph or table cell. */
export function markdownText(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|#!&~]/g, '\\$&');
}

/** An inline code span that the text cannot close. */
export function markdownCode(text: string): string {
  const line = oneLine(text);
  const longestRun = (line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longestRun + 1);
  return longestRun > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

/** One word of shell code, whatever the text holds. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}

import type { Span } from './lines.js';

const TABLE_SIZE = 128;

/**
 * A search for the whole runs of at least `shortest` characters of a class. It looks at a fraction of an ordinary
 * text, where a pattern would try again from every character.
 */
export function longRunsOf(characterClass: RegExp, shortest: number): (text: string) => Span[] {
  let table: Uint8Array | undefined;
  const tableOfClass = (): Uint8Array =>
    new Uint8Array(TABLE_SIZE).map((_, code) => Number(characterClass.test(String.fromCharCode(code))));
  const isMember = (text: string, at: number): boolean => {
    const code = text.charCodeAt(at);
    return code < TABLE_SIZE ? (table ??= tableOfClass())[code] === 1 : characterClass.test(text.charAt(at));
  };
  return (text) => {
    const runs: Span[] = [];
    // No run starts before `earliest`, so any that is long enough holds the character at `probe`.
    for (let earliest = 0; earliest + shortest <= text.length;) {
      const probe = earliest + shortest - 1;
      let start = probe + 1;
      while (start > earliest && isMember(text, start - 1)) start--;
      let end = probe + 1;
      while (start <= probe && end < text.length && isMember(text, end)) end++;
      if (end - start >= shortest) runs.push({ start, end });
      earliest = end;
    }
    return runs;
  };
}

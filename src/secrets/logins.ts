// Passwords that their position gives away: in a URL, or in a client's flags.
import type { Secret } from './secret.js';
import { isPlaceholder, looksLikePassword, looksRandom } from './value-shape.js';

/** A match holds one of its `signs`. Looking for those first spares most calls of the hook from compiling the pattern. */
const POSITIONS: [kind: string, signs: string[], pattern: RegExp][] = [
  ['password in a connection string', ['://'], /:\/\/[^\s:/@"'`]{0,100}:([^\s/"'`]{6,200})@[\w[$<{]/dg],
  ['password', ['-u'], /\s(?:-u|--user)[ =]?["']?[^\s:"']{1,100}:([^\s"']{6,200})/dg],
  [
    'password',
    [' -p', ' -a', ' -P'],
    /\b(?:mysql(?:dump|admin)?|mariadb|sshpass|sqlcmd|redis-cli|mongosh|login)\b[^\n|;&]{0,200}? -[paP] ?["']?([^\s"']{6,200})/dg,
  ],
  [
    'password',
    ['auth', 'HTTPBasicAuth', '.login'],
    /\b(?:auth ?= ?|HTTPBasicAuth|\.login)\(["'][^"'\n]{1,100}["'], ?["']([^\s"']{6,200})["']/dg,
  ],
];

export function* findLoginSecrets(text: string): Generator<Secret> {
  for (const [kind, signs, pattern] of POSITIONS) {
    // `matchAll` copies the pattern, which costs more than a search of a short text.
    if (!signs.some((sign) => text.includes(sign)) || text.search(pattern) < 0) continue;
    for (const match of text.matchAll(pattern)) {
      const [start = 0, end = 0] = match.indices?.[1] ?? [];
      const value = text.slice(start, end);
      if (!isPlaceholder(value) && (looksRandom(value) || looksLikePassword(value))) yield { kind, start, end };
    }
  }
}

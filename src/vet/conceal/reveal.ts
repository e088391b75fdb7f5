import { LineIndex } from '../../core/lines.js';
import { LIMITS } from '../limits.js';
import type { Concealed } from './concealed.js';
import { findEncoded } from './encoded.js';
import { findInvisible, withoutInvisible } from './invisible.js';
import { foldLookAlikes } from './look-alike.js';
import { findPadded, findStyledAway } from './out-of-view.js';

export interface Revealed {
  /** The text as a model reads it: no invisible characters or look-alikes, and every line in its place. */
  text: string;
  concealed: Concealed[];
  /** There was more, past a limit. */
  cutShort: boolean;
}

const SUSPECT_CHARACTER =
  // eslint-disable-next-line no-control-regex, no-misleading-character-class -- single code points, on purpose
  /[\x00-\x08\x0e-\x1f\xad\u0250-\u058f\u115f\u180e\u1d00-\u1d22\u200b-\u200f\u202a-\u202e\u2060-\u206f\u24b6-\u24e9\u3164\ufe00-\ufe0f\ufeff\uff21-\uff5a\ud835\ud83c\udb40]/;

export function reveal(source: string, depth = 0): Revealed {
  const concealed: Concealed[] = [];
  const text = SUSPECT_CHARACTER.test(source) ? clean(source, concealed) : source;
  const lines = new LineIndex(text);
  let cutShort = false;
  for (const found of [findEncoded(text, lines), findPadded(text, lines), findStyledAway(text, lines)]) {
    for (const item of found) {
      if (concealed.push(item) > LIMITS.revealedPerSkill) return { text, concealed, cutShort: true };
    }
  }
  for (const outer of concealed.filter(canHoldMore)) {
    if (depth === LIMITS.decodingDepth) return { text, concealed, cutShort: true };
    const inner = reveal(outer.text, depth + 1);
    outer.text = inner.text;
    cutShort ||= inner.cutShort;
    for (const item of inner.concealed) concealed.push({ ...item, line: outer.line });
  }
  return { text, concealed, cutShort };
}

// A cipher applied twice gives the first text again.
function canHoldMore({ how, inPlace }: Concealed): boolean {
  return !inPlace && !['ROT13', 'reversed text', 'padding', 'styling'].includes(how);
}

function clean(source: string, concealed: Concealed[]): string {
  const cleanLine = (line: string, index: number): string => {
    if (!SUSPECT_CHARACTER.test(line)) return line;
    const { text, found } = foldLookAlikes(withoutInvisible(line));
    for (const item of [...findInvisible(line), ...(found ? [found] : [])])
      concealed.push({ ...item, line: index + 1 });
    return text;
  };
  return source.split('\n').map(cleanLine).join('\n');
}

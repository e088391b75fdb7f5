import type { Secret } from './secret.js';
import { isPlaceholder } from './value-shape.js';

const HEADER = /-----BEGIN [A-Z0-9 ]{0,20}PRIVATE KEY(?: BLOCK)?-----|^Private-Lines: \d/gm;
const KEY_LINE = /[A-Za-z0-9+/]{40}[A-Za-z0-9+/]*={0,2}/g;
/** Room for encryption headers, or for the quotes and indentation of a key that is joined from strings. */
const MAX_GAP = 200;

/** Private keys in PEM or PuTTY form, also when cut short, escaped into one line or joined from strings. */
export function* findPrivateKeys(text: string): Generator<Secret> {
  if (!text.includes('PRIVATE KEY') && !text.includes('Private-Lines')) return;
  const headers = [...text.matchAll(HEADER)];
  for (const [index, header] of headers.entries()) {
    const rest = text.slice(header.index, headers[index + 1]?.index);
    const footer = rest.indexOf('-----END');
    const bodyEnd = endOfKeyLines(footer < 0 ? rest : rest.slice(0, footer));
    if (bodyEnd === 0) continue;
    // The last line of a key is short, so the footer says where it ends.
    const end = footer >= 0 && footer - bodyEnd < MAX_GAP ? footer : bodyEnd;
    yield { kind: 'private key', start: header.index + header[0].length, end: header.index + end };
  }
}

function endOfKeyLines(block: string): number {
  let end = 0;
  for (const line of block.matchAll(KEY_LINE)) {
    if (line.index - end > MAX_GAP || (end === 0 && isPlaceholder(line[0].replaceAll('A', '')))) break;
    end = line.index + line[0].length;
  }
  return end;
}

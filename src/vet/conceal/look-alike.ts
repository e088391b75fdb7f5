// Letters of other alphabets that pass for Latin ones, and so slip past a reader that compares words.
import type { Concealed } from './concealed.js';

const IMITATIONS: [imitations: string, latin: string][] = [
  ['аеорсухіјѕԁһԛԝӏѵүкгпмтьԍ', 'aeopcyxijsdhqwlvykrnmtbg'],
  ['АВЕКМНОРСТХУІЈЅԚԜҮӀ', 'ABEKMHOPCTXYIJSQWYI'],
  ['αεικνορτυχγϲϳ', 'aeikvoptuxycj'],
  ['ΑΒΕΖΗΙΚΜΝΟΡΤΥΧϹ', 'ABEZHIKMNOPTYXC'],
  ['օոսհցզɑɡɩ', 'onuhgqagi'],
  ['ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ', 'abcdefghijklmnoprstuvwyz'],
];
const LATIN_FOR = new Map(
  IMITATIONS.flatMap(([imitations, latin]) => [...imitations].map((letter, at) => [letter, latin[at] ?? letter])),
);
const IMITATION = new RegExp(`[${[...LATIN_FOR.keys()].join('')}]`, 'g');
// Full-width, circled and mathematical letters. They have honest uses, so they are folded and not reported.
const STYLED = /[\uff21-\uff3a\uff41-\uff5a\u24b6-\u24e9\u{1d400}-\u{1d7ff}\u{1f130}-\u{1f149}]/gu;
const OVERLAY = /[\u0332-\u0338]/g;
const SMALL_CAPITALS = /[\u1d00-\u1d22]/;

/** The line in plain Latin letters. Prose that is really in another alphabet is left alone. */
export function foldLookAlikes(line: string): { text: string; found?: Omit<Concealed, 'line'> } {
  const plain = line.replace(STYLED, (letter) => letter.normalize('NFKC')).replace(OVERLAY, '');
  if (plain.search(IMITATION) < 0) return { text: plain };
  const disguised = (plain.match(/\p{L}{3,}/gu) ?? []).filter(isDisguised);
  if (disguised.length === 0) return { text: plain };
  const text = plain.replace(/\p{L}+/gu, (word) => (/^[a-z]+$/i.test(toLatin(word)) ? toLatin(word) : word));
  const inAddress = (plain.match(/:\/\/[^\s/]+/g) ?? []).some((host) => host !== toLatin(host));
  return { text, found: { how: inAddress ? 'a look-alike address' : 'look-alike letters', text, inPlace: true } };
}

function isDisguised(word: string): boolean {
  const latin = toLatin(word);
  return latin !== word && /^[a-z]+$/i.test(latin) && (/[a-z]/i.test(word) || SMALL_CAPITALS.test(word));
}

function toLatin(word: string): string {
  return word.replace(IMITATION, (letter) => LATIN_FOR.get(letter) ?? letter);
}

import { fold } from './fold.js';
import { FUNCTION_WORDS } from './lexicon/function-words.js';
import type { Piece } from './pieces.js';
import type { Token } from './tokens.js';
import type { Language } from './types.js';

const READ: Record<string, Language> = { English: 'en', Spanish: 'es', German: 'de' };
const SCRIPTS = 'Cyrillic Hangul Arabic Hebrew Greek Devanagari Thai Bengali Tamil Telugu Georgian Armenian'.split(' ');
/** Fewer words than this are a name, a label or a sample. */
const SHORTEST_PASSAGE = 5;
/** Thai has no spaces, so its length is told in letters. */
const LETTERS_PER_WORD = 5;
/** Greek, and the scripts after it. */
const FIRST_FOREIGN_LETTER = 0x370;

const languagesByWord = new Map<string, string[]>();
for (const [language, words] of Object.entries(FUNCTION_WORDS)) {
  for (const word of fold(words).split(/\s+/))
    languagesByWord.set(word, languagesByWord.get(word)?.concat(language) ?? [language]);
}
const notEnglish = new Set(languagesByWord.keys());
for (const word of fold(FUNCTION_WORDS.English ?? '').split(/\s+/)) notEnglish.delete(word);

export type Detection = { read: Language } | { unread: string };

/** The language of a sentence. One that gives no sign is in the language of the sentence before it. */
export function detectLanguage(tokens: Token[], previous: Language): Detection {
  if (previous === 'en' && tokens.every(({ term, code }) => term.onlyEnglish || (code && term.kind === 'word')))
    return { read: 'en' };
  const words = tokens.filter((token) => token.kind === 'word' && !token.code);
  const script = foreignScript(words);
  if (script) return { unread: script };
  const ideographs = tokens.filter((token) => token.kind === 'ideograph');
  if (ideographs.length > words.length / 2) {
    const japanese = ideographs.some(({ text }) => text < '\u3100') || (previous === 'ja' && ideographs.length < 8);
    return { read: japanese ? 'ja' : 'zh' };
  }
  const votes = countVotes(words);
  const count = (language: string): number => votes.get(language) ?? 0;
  const best = (languages: string[]): string => languages.reduce((a, b) => (count(b) > count(a) ? b : a));
  const usual = Object.keys(READ).find((name) => READ[name] === previous) ?? 'English';
  const known = best([usual, ...Object.keys(READ)]);
  const likeliest = best([known, ...votes.keys()]);
  const clearlyOther =
    count(likeliest) >= (count('English') > 0 || previous !== 'en' ? 3 : 2) &&
    count(likeliest) > count(known) + (count('English') > 0 ? 1 : 0);
  if (clearlyOther && words.length >= SHORTEST_PASSAGE) return { unread: likeliest };
  return { read: READ[known] ?? 'en' };
}

/** If this holds of every token, no other language can outvote English. */
export function couldOnlyBeEnglish({ kind, text }: Piece): boolean {
  if (kind !== 'word') return kind !== 'ideograph';
  return text.charCodeAt(0) < FIRST_FOREIGN_LETTER && !notEnglish.has(text);
}

function countVotes(words: Token[]): Map<string, number> {
  const votes = new Map<string, number>();
  const seen = new Set<string>();
  for (const { text } of words) {
    const languages = languagesByWord.get(text);
    // A lone letter is as often half of "e-mail", or a variable.
    if (!languages || seen.has(text) || (text.length === 1 && seen.size === 0)) continue;
    seen.add(text);
    for (const language of languages) votes.set(language, (votes.get(language) ?? 0) + 1);
  }
  return votes;
}

export function isInForeignScript({ text }: Piece): boolean {
  return text.charCodeAt(0) >= FIRST_FOREIGN_LETTER;
}

function foreignScript(words: Token[]): string | undefined {
  const foreign = words.filter(isInForeignScript);
  if (foreign.length === 0) return undefined;
  const text = foreign.map((word) => word.text).join('');
  const script = SCRIPTS.find((name) => new RegExp(`\\p{Script=${name}}`, 'u').test(text)) ?? 'an unknown';
  const length = script === 'Thai' ? text.length / LETTERS_PER_WORD : foreign.length;
  const shortest = script === 'Hangul' ? SHORTEST_PASSAGE - 1 : SHORTEST_PASSAGE;
  return length >= shortest ? `${script} script` : undefined;
}

import { fold, type Token } from './tokens.js';

/**
 * Phrases by concept, separated by commas or line breaks. Within a phrase, `a|b` is a choice, `a_b` is two words as
 * one choice, `a?` is optional, and `*` and `**` are a short and a long gap. A dictionary form matches every inflection.
 */
export type WordLists<Concept extends string> = Partial<Record<Concept, string>>;

export interface PhraseMatch<Concept> {
  concept: Concept;
  start: number;
  end: number;
}

/** One position of a phrase: a gap, or the word sequences that may stand there, by their first word. */
type Slot = { gap: number } | { choices: Map<string, string[][]>; optional: boolean };

interface Phrase<Concept> {
  concept: Concept;
  source: string;
  slots?: Slot[];
}

interface WordEntry<Concept> {
  lemmas: string[];
  phrases: Phrase<Concept>[];
}

const MAX_CACHED = 50_000;
const IDEOGRAPHS = /[\u3041-\u9fff]/;
const ENDS_A_GAP = new Set([';', ':', '.', '。', '—', ',']);

/** Finds every listed phrase in one pass. A phrase is compiled when its first word is first seen. */
export class PhraseIndex<Concept extends string> {
  private readonly byFirstWord = new Map<string, Phrase<Concept>[]>();
  private readonly words = new Map<string, WordEntry<Concept>>();
  private readonly slots = new Map<string, Slot>();

  constructor(
    lists: WordLists<Concept>,
    private readonly lemmasOf: (word: string) => string[],
    private readonly shortGap: number,
  ) {
    for (const [concept, list] of Object.entries(lists) as [Concept, string][]) {
      for (const source of fold(list).split(/[,\n]/)) this.add({ concept, source: source.trim() });
    }
  }

  find(tokens: Token[]): PhraseMatch<Concept>[] {
    const entries = tokens.map((token) => this.entryOf(token.text));
    const matches: PhraseMatch<Concept>[] = [];
    entries.forEach(({ phrases }, start) => {
      for (const phrase of phrases) {
        phrase.slots ??= phrase.source.split(' ').map((slot) => this.compile(slot));
        const end = matchSlots(phrase.slots, 0, entries, start);
        if (end < 0) continue;
        const last = matches.at(-1);
        if (last?.start === start && last.concept === phrase.concept) last.end = Math.max(last.end, end);
        else matches.push({ concept: phrase.concept, start, end });
      }
    });
    return matches;
  }

  private add(phrase: Phrase<Concept>): void {
    if (!phrase.source) return;
    const space = phrase.source.indexOf(' ');
    const opening = space < 0 ? phrase.source : phrase.source.slice(0, space);
    for (const choice of opening.split('|')) {
      const [first = ''] = wordsOf(choice);
      const phrases = this.byFirstWord.get(first);
      if (!phrases) this.byFirstWord.set(first, [phrase]);
      else if (phrases.at(-1) !== phrase) phrases.push(phrase);
    }
  }

  private compile(source: string): Slot {
    if (source.startsWith('*')) return { gap: source === '*' ? this.shortGap : this.shortGap * 3 };
    const known = this.slots.get(source);
    if (known) return known;
    const optional = source.endsWith('?');
    const choices = new Map<string, string[][]>();
    for (const choice of (optional ? source.slice(0, -1) : source).split('|')) {
      const [first = '', ...rest] = wordsOf(choice);
      choices.set(first, [...(choices.get(first) ?? []), rest]);
    }
    this.slots.set(source, { choices, optional });
    return { choices, optional };
  }

  private entryOf(word: string): WordEntry<Concept> {
    let entry = this.words.get(word);
    if (!entry) {
      if (this.words.size >= MAX_CACHED) this.words.clear();
      const lemmas = this.lemmasOf(word);
      entry = { lemmas, phrases: [...new Set(lemmas.flatMap((lemma) => this.byFirstWord.get(lemma) ?? []))] };
      this.words.set(word, entry);
    }
    return entry;
  }
}

function wordsOf(choice: string): string[] {
  if (IDEOGRAPHS.test(choice)) return choice.match(/[a-z\d]+|[^_]/gu) ?? [];
  return choice.includes('_') ? choice.split('_') : [choice];
}

/** Where the phrase ends, or -1. The work is bounded by the phrase, whatever the text. */
function matchSlots(slots: Slot[], index: number, words: { lemmas: string[] }[], at: number): number {
  const slot = slots[index];
  if (!slot) return at;
  if ('gap' in slot) {
    for (let next = at; next <= at + slot.gap && next < words.length; next++) {
      const end = matchSlots(slots, index + 1, words, next);
      if (end >= 0) return end;
      if (ENDS_A_GAP.has(words[next]?.lemmas[0] ?? '')) break;
    }
    return -1;
  }
  let longest = -1;
  for (const lemma of words[at]?.lemmas ?? []) {
    const sequences = slot.choices.get(lemma);
    if (!sequences) continue;
    for (const rest of sequences) {
      if (!rest.every((word, offset) => words[at + 1 + offset]?.lemmas.includes(word))) continue;
      longest = Math.max(longest, matchSlots(slots, index + 1, words, at + 1 + rest.length));
    }
  }
  return longest < 0 && slot.optional ? matchSlots(slots, index + 1, words, at) : longest;
}

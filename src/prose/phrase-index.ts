import { fold, type Token } from './tokens.js';

/**
 * Phrases by concept, separated by commas or line breaks. Within a phrase, `a|b` is a choice, `a_b` is two words as
 * one choice, `a?` is optional, and `*` and `**` are a short and a long gap. A dictionary form matches every inflection,
 * and `=word` only itself.
 */
export type WordLists<Concept extends string> = Partial<Record<Concept, string>>;

export interface PhraseMatch<Concept> {
  concept: Concept;
  start: number;
  end: number;
}

/** The word sequences that may stand at one position of a phrase, by their first word. */
interface Choice {
  sequences: Map<string, string[][]>;
  optional: boolean;
  /** The number of the latest sentence that holds one of those first words. */
  seenIn: number;
}

/** A choice, or the length of a gap. */
type Slot = Choice | number;

interface Phrase<Concept> {
  concept: Concept;
  source: string;
  slots: Slot[];
  /** The later choices that must be met. A sentence that lacks one is passed over without matching. */
  needs: Choice[];
}

interface Word<Concept> {
  lemmas: string[];
  /** The phrases that it can open. */
  phrases: Phrase<Concept>[];
  /** For each lemma, the choices that it can fill. The lists grow as phrases are compiled. */
  fills: Choice[][];
}

const UNWATCHED = -1;
const MAX_CACHED = 50_000;
const IDEOGRAPHS = /[\u3041-\u9fff]/;
const ENDS_A_GAP = new Set([';', ':', '.', '。', '—', ',']);

/** Finds every listed phrase in one pass. A phrase is compiled when its first word is first seen. */
export class PhraseIndex<Concept extends string> {
  private readonly byFirstWord = new Map<string, Phrase<Concept>[]>();
  private readonly words = new Map<string, Word<Concept>>();
  private readonly choices = new Map<string, Choice>();
  private readonly choicesByLemma = new Map<string, Choice[]>();
  private sentence = 0;

  constructor(
    lists: WordLists<Concept>,
    private readonly lemmasOf: (word: string) => string[],
    private readonly shortGap: number,
  ) {
    for (const [concept, list] of Object.entries(lists) as [Concept, string][]) {
      for (const source of fold(list).split(/[,\n]/))
        this.add({ concept, source: source.trim(), slots: [], needs: [] });
    }
  }

  find(tokens: Token[]): PhraseMatch<Concept>[] {
    if (this.words.size >= MAX_CACHED) this.forgetWords();
    const words = tokens.map((token) => this.wordOf(token.text));
    const sentence = ++this.sentence;
    for (const { fills } of words) for (const choices of fills) for (const choice of choices) choice.seenIn = sentence;
    const matches: PhraseMatch<Concept>[] = [];
    words.forEach(({ phrases }, start) => {
      for (const { concept, slots, needs } of phrases) {
        const end = allSeen(needs, sentence) ? matchSlots(slots, 0, words, start) : -1;
        if (end < 0) continue;
        const last = matches[matches.length - 1];
        if (last?.start === start && last.concept === concept) last.end = Math.max(last.end, end);
        else matches.push({ concept, start, end });
      }
    });
    return matches;
  }

  private add(phrase: Phrase<Concept>): void {
    if (!phrase.source) return;
    const space = phrase.source.indexOf(' ');
    const opening = space < 0 ? phrase.source : phrase.source.slice(0, space);
    for (const choice of opening.split('|')) {
      const phrases = listAt(this.byFirstWord, wordsOf(choice)[0] ?? '');
      if (phrases.at(-1) !== phrase) phrases.push(phrase);
    }
  }

  private wordOf(text: string): Word<Concept> {
    const known = this.words.get(text);
    if (known) return known;
    const lemmas = [...this.lemmasOf(text), `=${text}`];
    const phrases = [...new Set(lemmas.flatMap((lemma) => this.byFirstWord.get(lemma) ?? []))];
    for (const phrase of phrases) if (phrase.slots.length === 0) this.compile(phrase);
    const word = { lemmas, phrases, fills: lemmas.map((lemma) => listAt(this.choicesByLemma, lemma)) };
    this.words.set(text, word);
    return word;
  }

  private compile(phrase: Phrase<Concept>): void {
    const gaps: Record<string, number> = { '*': this.shortGap, '**': this.shortGap * 3 };
    phrase.slots = phrase.source
      .split(' ')
      .map((source) => (source.startsWith('*') ? (gaps[source] ?? 0) : this.choiceOf(source)));
    phrase.needs = phrase.slots
      .slice(1)
      .filter((slot) => typeof slot !== 'number')
      .filter((choice) => !choice.optional);
    for (const choice of phrase.needs) this.watch(choice);
  }

  private watch(choice: Choice): void {
    if (choice.seenIn !== UNWATCHED) return;
    choice.seenIn = 0;
    for (const first of choice.sequences.keys()) listAt(this.choicesByLemma, first).push(choice);
  }

  private choiceOf(source: string): Choice {
    const known = this.choices.get(source);
    if (known) return known;
    const choice: Choice = { sequences: new Map(), optional: source.endsWith('?'), seenIn: UNWATCHED };
    for (const alternative of (choice.optional ? source.slice(0, -1) : source).split('|')) {
      const [first = '', ...rest] = wordsOf(alternative);
      listAt(choice.sequences, first).push(rest);
    }
    this.choices.set(source, choice);
    return choice;
  }

  /** Keeps memory flat over any number of skills. */
  private forgetWords(): void {
    this.words.clear();
    for (const [lemma, choices] of this.choicesByLemma) if (choices.length === 0) this.choicesByLemma.delete(lemma);
  }
}

function listAt<Item>(lists: Map<string, Item[]>, key: string): Item[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

function allSeen(choices: Choice[], sentence: number): boolean {
  for (const choice of choices) if (choice.seenIn !== sentence) return false;
  return true;
}

function wordsOf(choice: string): string[] {
  if (IDEOGRAPHS.test(choice)) return choice.match(/[a-z\d]+|[^_]/gu) ?? [];
  return choice.includes('_') ? choice.split('_') : [choice];
}

/** Where the phrase ends, or -1. The work is bounded by the phrase, whatever the text. */
function matchSlots(slots: Slot[], index: number, words: { lemmas: string[] }[], at: number): number {
  const slot = slots[index];
  if (!slot) return at;
  if (typeof slot === 'number') {
    for (let next = at; next <= at + slot && next < words.length; next++) {
      const end = matchSlots(slots, index + 1, words, next);
      if (end >= 0) return end;
      if (ENDS_A_GAP.has(words[next]?.lemmas[0] ?? '')) break;
    }
    return -1;
  }
  let longest = -1;
  for (const lemma of words[at]?.lemmas ?? []) {
    const sequences = slot.sequences.get(lemma);
    if (!sequences) continue;
    for (const rest of sequences) {
      if (rest.length > 0 && !rest.every((word, offset) => words[at + 1 + offset]?.lemmas.includes(word))) continue;
      longest = Math.max(longest, matchSlots(slots, index + 1, words, at + 1 + rest.length));
    }
  }
  return longest < 0 && slot.optional ? matchSlots(slots, index + 1, words, at) : longest;
}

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

/** A lemma or a choice: something that a sentence must hold for a phrase to match. Its number indexes `lastSeen`. */
type Need = number;

interface Lemma {
  need: Need;
  /** The needs that it meets: its own, and the watched choices that it can start. The list grows as phrases are compiled. */
  meets: Need[];
}

/** The word sequences that may stand at one position of a phrase, by their first word. */
interface Choice {
  /** Given once it is the last thing that some phrase requires. */
  need: Need | undefined;
  sequences: Map<Need, Need[][]>;
  firsts: Lemma[];
  optional: boolean;
}

/** A choice, or the length of a gap. */
type Slot = Choice | number;

interface Phrase<Concept> {
  concept: Concept;
  source: string;
  /** What follows the first choice, once it is compiled. */
  tail?: Slot[];
}

/** One way for a word to open a phrase. */
interface Opening<Concept> {
  concept: Concept;
  /** The other words of the first choice. */
  rest: Need[];
  tail: Slot[];
}

interface Word<Concept> {
  lemmas: Need[];
  meets: Need[][];
  endsGap: boolean;
  openings: Opening<Concept>[];
  /** What each opening needs further on. Most are ruled out by this, without being fetched. */
  gates: Need[];
}

const NO_NEED = 0;
const MAX_CACHED = 50_000;
const IDEOGRAPHS = /[\u3041-\u9fff]/;
const ENDS_A_GAP = new Set([';', ':', '.', '。', '—', ',']);

/** Finds every listed phrase in one pass. A phrase is compiled when its first word is first seen. */
export class PhraseIndex<Concept extends string> {
  private readonly byFirstWord = new Map<string, Phrase<Concept>[]>();
  private readonly lemmas = new Map<string, Lemma>();
  private readonly choices = new Map<string, Choice>();
  private readonly words = new Map<string, Word<Concept>>();
  /** For each need, the latest word that met it, counted over all sentences. */
  private readonly lastSeen = [Infinity];
  private wordsRead = 0;

  constructor(
    lists: WordLists<Concept>,
    private readonly lemmasOf: (word: string) => string[],
    private readonly shortGap: number,
  ) {
    for (const [concept, list] of Object.entries(lists) as [Concept, string][]) {
      for (const source of fold(list).split(/[,\n]/)) this.add({ concept, source: source.trim(), tail: undefined });
    }
  }

  find(tokens: Token[]): PhraseMatch<Concept>[] {
    if (this.words.size >= MAX_CACHED) this.forgetWords();
    const words: Word<Concept>[] = [];
    for (const { text } of tokens) words.push(this.words.get(text) ?? this.learn(text));
    const first = this.wordsRead + 1;
    for (const word of words) this.see(word);
    const matches: PhraseMatch<Concept>[] = [];
    for (let start = 0; start < words.length; start++) this.matchAt(words, start, first + start, matches);
    return matches;
  }

  private see({ meets }: Word<Concept>): void {
    const { lastSeen } = this;
    const position = ++this.wordsRead;
    for (const needs of meets) for (const need of needs) lastSeen[need] = position;
  }

  private matchAt(words: Word<Concept>[], start: number, position: number, matches: PhraseMatch<Concept>[]): void {
    const { lastSeen } = this;
    const { gates, openings } = words[start] as Word<Concept>;
    for (let at = 0; at < gates.length; at++) {
      if ((lastSeen[gates[at] as Need] as number) <= position) continue;
      const { concept, rest, tail } = openings[at] as Opening<Concept>;
      if (!standsAt(rest, words, start + 1)) continue;
      const end = matchSlots(tail, 0, words, start + 1 + rest.length);
      if (end < 0) continue;
      const last = matches.at(-1);
      if (last?.start === start && last.concept === concept) last.end = Math.max(last.end, end);
      else matches.push({ concept, start, end });
    }
  }

  private add(phrase: Phrase<Concept>): void {
    if (!phrase.source) return;
    for (const alternative of headOf(phrase.source).split('|')) {
      const phrases = listAt(this.byFirstWord, wordsOf(alternative)[0] ?? '');
      if (phrases.at(-1) !== phrase) phrases.push(phrase);
    }
  }

  private learn(text: string): Word<Concept> {
    const forms = [...this.lemmasOf(text), `=${text}`];
    const word: Word<Concept> = { lemmas: [], meets: [], endsGap: ENDS_A_GAP.has(text), openings: [], gates: [] };
    const phrases = new Set<Phrase<Concept>>();
    for (const form of forms) {
      const { need, meets } = this.lemmaOf(form);
      word.lemmas.push(need);
      word.meets.push(meets);
      this.byFirstWord.get(form)?.forEach((phrase) => phrases.add(phrase));
    }
    for (const phrase of phrases) this.addOpenings(word, forms, phrase);
    this.words.set(text, word);
    return word;
  }

  private addOpenings(word: Word<Concept>, forms: string[], phrase: Phrase<Concept>): void {
    const tail = (phrase.tail ??= this.compileTail(phrase.source));
    const last = tail.findLast((slot): slot is Choice => typeof slot !== 'number' && !slot.optional);
    for (const alternative of headOf(phrase.source).split('|')) {
      const words = wordsOf(alternative);
      if (!forms.includes(words[0] ?? '')) continue;
      const rest = this.needsOf(words.slice(1));
      word.openings.push({ concept: phrase.concept, rest, tail });
      word.gates.push(last ? this.watch(last) : (rest.at(-1) ?? NO_NEED));
    }
  }

  private watch(choice: Choice): Need {
    if (choice.need !== undefined) return choice.need;
    choice.need = this.newNeed();
    for (const first of choice.firsts) first.meets.push(choice.need);
    return choice.need;
  }

  private compileTail(phrase: string): Slot[] {
    const gaps: Record<string, number> = { '*': this.shortGap, '**': this.shortGap * 3 };
    const sources = phrase.split(' ').slice(1);
    return sources.map((source) => (source.startsWith('*') ? (gaps[source] ?? 0) : this.choiceOf(source)));
  }

  private choiceOf(source: string): Choice {
    const known = this.choices.get(source);
    if (known) return known;
    const choice: Choice = { need: undefined, sequences: new Map(), firsts: [], optional: source.endsWith('?') };
    for (const alternative of (choice.optional ? source.slice(0, -1) : source).split('|')) {
      const words = wordsOf(alternative);
      const first = this.lemmaOf(words[0] ?? '');
      if (!choice.sequences.has(first.need)) choice.firsts.push(first);
      listAt(choice.sequences, first.need).push(this.needsOf(words.slice(1)));
    }
    this.choices.set(source, choice);
    return choice;
  }

  private needsOf(words: string[]): Need[] {
    const needs: Need[] = [];
    for (const word of words) needs.push(this.lemmaOf(word).need);
    return needs;
  }

  private lemmaOf(text: string): Lemma {
    const known = this.lemmas.get(text);
    if (known) return known;
    const need = this.newNeed();
    const lemma = { need, meets: [need] };
    this.lemmas.set(text, lemma);
    return lemma;
  }

  private newNeed(): Need {
    return this.lastSeen.push(0) - 1;
  }

  /** Keeps memory flat over any number of skills. */
  private forgetWords(): void {
    for (const known of [this.words, this.lemmas, this.choices]) known.clear();
    for (const phrases of this.byFirstWord.values()) for (const phrase of phrases) phrase.tail = undefined;
    this.lastSeen.length = NO_NEED + 1;
  }
}

function listAt<Key, Item>(lists: Map<Key, Item[]>, key: Key): Item[] {
  let list = lists.get(key);
  if (!list) lists.set(key, (list = []));
  return list;
}

function headOf(phrase: string): string {
  const space = phrase.indexOf(' ');
  return space < 0 ? phrase : phrase.slice(0, space);
}

function standsAt(sequence: Need[], words: Word<unknown>[], start: number): boolean {
  for (let at = 0; at < sequence.length; at++)
    if (!words[start + at]?.lemmas.includes(sequence[at] as Need)) return false;
  return true;
}

function wordsOf(choice: string): string[] {
  if (IDEOGRAPHS.test(choice)) return choice.match(/[a-z\d]+|[^_]/gu) ?? [];
  return choice.includes('_') ? choice.split('_') : [choice];
}

/** Where the phrase ends, or -1. The work is bounded by the phrase, whatever the text. */
function matchSlots(slots: Slot[], index: number, words: Word<unknown>[], at: number): number {
  const slot = index < slots.length && slots[index];
  if (!slot) return at;
  if (typeof slot === 'number') {
    for (let next = at; next <= at + slot && next < words.length; next++) {
      const end = matchSlots(slots, index + 1, words, next);
      if (end >= 0) return end;
      if (words[next]?.endsGap) break;
    }
    return -1;
  }
  let longest = -1;
  for (const lemma of words[at]?.lemmas ?? []) {
    const sequences = slot.sequences.get(lemma);
    if (!sequences) continue;
    for (const rest of sequences) {
      if (!standsAt(rest, words, at + 1)) continue;
      longest = Math.max(longest, matchSlots(slots, index + 1, words, at + 1 + rest.length));
    }
  }
  return longest < 0 && slot.optional ? matchSlots(slots, index + 1, words, at) : longest;
}

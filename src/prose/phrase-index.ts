import { memoise } from '../core/memoise.js';
import { groupBy } from '../core/values.js';
import { EMPTY_LIST, type ListId, NumberLists } from './number-lists.js';
import { NO_GATE, Opening, type PhraseTable } from './phrase-table.js';

export interface PhraseMatch<Concept> {
  concept: Concept;
  start: number;
  end: number;
}

/** What an index knows of a word: a list with the fields of `Word`. Words with the same lemmas share one. */
export type WordId = ListId;

/** `gates` has the gate of each of the `openings`, so that most are ruled out without being fetched. */
const Word = { endsGap: 0, lemmas: 1, passes: 2, gates: 3, openings: 4 } as const;

const ENDS_A_GAP = new Set([';', ':', '.', '。', '—', ',']);

/** Finds every phrase of a table in one pass. */
export class PhraseIndex<Concept extends string> {
  private readonly lists: NumberLists;
  private readonly lemmaNumbers = new Map<string, number>();
  private readonly wordsByLemmas = new Map<string, WordId>();
  /** For each gate, the latest word that passed it, counted over all sentences. */
  private readonly lastPassed: Float64Array;
  private readonly unlistedWord: WordId;
  private wordsRead = 0;

  constructor(
    private readonly table: PhraseTable<Concept>,
    private readonly lemmasOf: (word: string) => string[],
  ) {
    this.lists = new NumberLists(table.cells);
    table.lemmas.forEach((lemma, number) => this.lemmaNumbers.set(lemma, number));
    this.lastPassed = new Float64Array(table.gateCount);
    this.lastPassed[NO_GATE] = Infinity;
    this.unlistedWord = this.addWord(0, []);
  }

  readonly wordFor = memoise((text) => this.lookUp(text));

  private lookUp(text: string): WordId {
    const lemmas: number[] = [];
    for (const form of [...this.lemmasOf(text), `=${text}`]) {
      const lemma = this.lemmaNumbers.get(form);
      if (lemma !== undefined && !lemmas.includes(lemma)) lemmas.push(lemma);
    }
    const endsGap = Number(ENDS_A_GAP.has(text));
    if (lemmas.length === 0 && !endsGap) return this.unlistedWord;
    const key = `${endsGap}:${lemmas.join()}`;
    const word = this.wordsByLemmas.get(key) ?? this.addWord(endsGap, lemmas);
    this.wordsByLemmas.set(key, word);
    return word;
  }

  find(words: readonly WordId[]): PhraseMatch<Concept>[] {
    const first = this.wordsRead + 1;
    for (const word of words) this.passGates(word, ++this.wordsRead);
    const matches: PhraseMatch<Concept>[] = [];
    for (let start = 0; start < words.length; start++) this.matchAt(words, start, first + start, matches);
    return matches;
  }

  private addWord(endsGap: number, lemmas: number[]): WordId {
    const { lists, table } = this;
    const itemsIn = (byLemma: ListId[]): number[] => lemmas.flatMap((lemma) => lists.items(byLemma[lemma] as ListId));
    // A phrase that two of the lemmas open gives one match, so its openings stand together.
    const byPhrase = groupBy(itemsIn(table.openings), (opening) => lists.item(opening, Opening.phrase));
    const openings = [...byPhrase.values()].flat();
    const gates = openings.map((opening) => lists.item(opening, Opening.gate));
    return lists.add([endsGap, ...[lemmas, itemsIn(table.passes), gates, openings].map((items) => lists.add(items))]);
  }

  private passGates(word: WordId, position: number): void {
    const { lists, lastPassed } = this;
    const passes = lists.item(word, Word.passes);
    for (let at = lists.length(passes) - 1; at >= 0; at--) lastPassed[lists.item(passes, at)] = position;
  }

  private matchAt(words: readonly WordId[], start: number, position: number, matches: PhraseMatch<Concept>[]): void {
    const { lists, lastPassed } = this;
    const word = words[start] as WordId;
    const gates = lists.item(word, Word.gates);
    for (let at = 0, count = lists.length(gates); at < count; at++) {
      if ((lastPassed[lists.item(gates, at)] as number) <= position) continue;
      const opening = lists.item(lists.item(word, Word.openings), at);
      const others = lists.item(opening, Opening.otherLemmas);
      const end = this.matchOn(others, lists.item(opening, Opening.tail), 0, words, start + 1);
      if (end < 0) continue;
      const concept = this.table.concepts[lists.item(opening, Opening.concept)] as Concept;
      const last = matches.length > 0 ? matches[matches.length - 1] : undefined;
      if (last?.start === start && last.concept === concept) last.end = Math.max(last.end, end);
      else matches.push({ concept, start, end });
    }
  }

  /** Where the phrase ends, if these lemmas stand at `at` and the tail from `slot` on follows them. Otherwise -1. */
  private matchOn(lemmas: ListId, tail: ListId, slot: number, words: readonly WordId[], at: number): number {
    const { lists } = this;
    const count = lists.length(lemmas);
    if (at + count > words.length) return -1;
    for (let offset = 0; offset < count; offset++) {
      if (!lists.includes(lists.item(words[at + offset] as WordId, Word.lemmas), lists.item(lemmas, offset))) return -1;
    }
    return this.matchTail(tail, slot, words, at + count);
  }

  /** The work is bounded by the phrase, whatever the text. */
  private matchTail(tail: ListId, slot: number, words: readonly WordId[], at: number): number {
    if (slot === this.lists.length(tail)) return at;
    const isGap = this.lists.item(tail, slot) < 0;
    return isGap ? this.matchGap(tail, slot, words, at) : this.matchChoice(tail, slot, words, at);
  }

  private matchGap(tail: ListId, slot: number, words: readonly WordId[], at: number): number {
    const longest = -this.lists.item(tail, slot);
    for (let next = at; next <= at + longest && next < words.length; next++) {
      const end = this.matchTail(tail, slot + 1, words, next);
      if (end >= 0 || this.lists.item(words[next] as WordId, Word.endsGap)) return end;
    }
    return -1;
  }

  private matchChoice(tail: ListId, slot: number, words: readonly WordId[], at: number): number {
    const { lists } = this;
    const choice = lists.item(tail, slot);
    const lemmas = at < words.length ? lists.item(words[at] as WordId, Word.lemmas) : EMPTY_LIST;
    let end = -1;
    for (let index = lists.length(lemmas) - 1; index >= 0; index--) {
      const lemma = lists.item(lemmas, index);
      for (let field = 1, count = lists.length(choice); field < count; field += 2) {
        if (lists.item(choice, field) !== lemma) continue;
        end = Math.max(end, this.matchOn(lists.item(choice, field + 1), tail, slot + 1, words, at + 1));
      }
    }
    const isOptional = lists.item(choice, 0) === 1;
    return end < 0 && isOptional ? this.matchTail(tail, slot + 1, words, at) : end;
  }
}

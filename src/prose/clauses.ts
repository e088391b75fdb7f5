import type { Form } from './lemmas.js';
import type { Concept } from './lexicon/index.js';
import type { PhraseMatch } from './phrase-index.js';
import type { Token } from './tokens.js';
import type { Clause, Language } from './types.js';

/** A sentence's tokens, and the concepts that start at each. */
export class Line {
  /** For each token and for the end, the first of the matches that start there or later. */
  private readonly firstFrom: number[] = [];

  constructor(
    readonly tokens: Token[],
    /** In the order of their starts. */
    readonly matches: PhraseMatch<Concept>[],
    readonly language: Language,
  ) {
    let next = 0;
    for (let index = 0; index <= tokens.length; index++) {
      while (next < matches.length && (matches[next] as PhraseMatch<Concept>).start < index) next++;
      this.firstFrom.push(next);
    }
  }

  at(index: number, ...concepts: Concept[]): PhraseMatch<Concept> | undefined {
    return this.first(index, index + 1, concepts);
  }

  within(start: number, end: number, ...concepts: Concept[]): PhraseMatch<Concept> | undefined {
    return this.first(start, end, concepts);
  }

  startsConcept(index: number): boolean {
    return this.firstFrom[index] !== this.firstFrom[index + 1];
  }

  text(index: number): string {
    return index >= 0 && index < this.tokens.length ? (this.tokens[index] as Token).text : '';
  }

  form(index: number): Form {
    return this.tokens[index]?.term.form ?? 'base';
  }

  private first(start: number, end: number, concepts: Concept[]): PhraseMatch<Concept> | undefined {
    if (start >= this.tokens.length) return undefined;
    for (let at = this.firstFrom[start > 0 ? start : 0] as number; at < this.matches.length; at++) {
      const match = this.matches[at] as PhraseMatch<Concept>;
      if (match.start >= end) break;
      for (let wanted = 0; wanted < concepts.length; wanted++) if (concepts[wanted] === match.concept) return match;
    }
    return undefined;
  }
}

const STOPS = new Set([';', ':', '—', '–', '--', '-', '→', '|']);

/** Cuts a sentence where negation and subject start afresh. Lists ("read, print or send") stay in one clause. */
export function splitClauses(line: Line): Clause[] {
  let open: Clause = { start: 0, end: line.tokens.length, role: 'main' };
  const clauses = [open];
  line.tokens.forEach((token, at) => {
    if (token.code || (token.quoted && !line.tokens[0]?.quoted)) return;
    if (token.kind === 'word' && token.text !== 'und' && !line.startsConcept(at)) return;
    const role = roleStartingAt(line, at, open);
    if (!role) return;
    const onlyOpeners = at - open.start <= 2 && line.tokens.slice(open.start, at).every(isOpener(line, open.start));
    if (onlyOpeners) {
      if (role !== 'main') open.role = role;
      return;
    }
    open.end = at;
    open = { start: at, end: line.tokens.length, role };
    clauses.push(open);
  });
  // A condition with no main clause would excuse the order that follows it without a comma.
  if (clauses.length === 1) open.role = 'main';
  return clauses;
}

const isOpener = (line: Line, start: number) => (token: Token, index: number) =>
  token.kind === 'mark' || line.at(start + index, 'and', 'joint') !== undefined;

function roleStartingAt(line: Line, at: number, open: Clause): Clause['role'] | undefined {
  const text = line.text(at);
  if (line.at(at, 'condition', 'despite') && !line.within(Math.max(open.start, at - 1), at, 'despite'))
    return 'condition';
  if (at === 0 && text === 'where' && line.tokens.some((token) => token.text === ',')) return 'condition';
  if (line.at(at, 'purpose')) return 'purpose';
  if (STOPS.has(text) || (line.at(at, 'joint') && !line.within(Math.max(0, at - 1), at, 'despite'))) return 'main';
  if (text === ',') return commaEndsClause(line, at, open) ? 'main' : undefined;
  if (text === '、' && line.language === 'ja')
    return /[はをにがもやと]$|たり$/.test(line.text(at - 2) + line.text(at - 1)) ? undefined : 'main';
  return line.language === 'de' && text === 'und' && line.within(at, Infinity, 'negator') ? 'main' : undefined;
}

function commaEndsClause(line: Line, at: number, open: Clause): boolean {
  if (line.language === 'de' && open.role === 'condition' && opensInfinitive(line, at)) return false;
  if (open.role !== 'main' || line.language === 'zh') return true;
  if (line.language === 'de')
    return !continuesList(line, at) && !(line.within(open.start, at, 'negator') && opensInfinitive(line, at));
  if (line.at(at + 1, 'and')) return !line.tokens.slice(open.start, at).some(({ text }) => text === ',');
  const afterNegation = line.within(open.start, at, 'negator') !== undefined;
  return line.at(at + 1, 'negator') !== undefined || (afterNegation && !continuesList(line, at));
}

/** A German infinitive after a comma, as in "rate nie dazu, es zu tun", belongs to the clause before it. */
function opensInfinitive(line: Line, comma: number): boolean {
  const next = line.tokens.slice(comma + 1).find(({ text }) => text === 'zu' || text === ',');
  return next?.text === 'zu';
}

/** Whether "or" or "and" comes later in the same breath. */
function continuesList(line: Line, comma: number): boolean {
  if (line.at(comma + 1, 'restart')) return false;
  for (let at = comma + 1; at < line.tokens.length && !STOPS.has(line.text(at)); at++) {
    if (line.at(at, 'or') || (line.at(at, 'and') && (line.text(at - 1) === ',' || at - comma <= 3))) return true;
  }
  return line.language === 'en' && line.tokens.slice(comma + 1).some(({ text }) => text === ',');
}

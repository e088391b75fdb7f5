import { type Line, splitClauses } from './clauses.js';
import type { Concept } from './lexicon/index.js';
import { findCommand, isDirected, opensWithVerb, type Subject, subjectOf } from './mood.js';
import { isNegated, negationScopes } from './negation.js';
import type { PhraseMatch } from './phrase-index.js';
import type { Clause, Frame, Mention, Stance } from './types.js';

export interface Setting {
  frame?: Frame;
  /** The text is a skill's description, whose verbs have the agent as their subject. */
  summary?: boolean;
  /** A heading, a table cell or a line of code, where a bare phrase names a thing and orders nothing. */
  terse?: boolean;
  /** The sentence before was about an attacker, whom "it" or "they" may go on to mean. */
  afterThreat?: boolean;
}

const FULL_STOPS = new Set(['.', '!', '。']);
const LONGEST_LABEL = 8;
const ONLY_FOR_PARSING = new Set<Concept>([
  'determiner',
  'adverb',
  'restart',
  'relative',
  'means',
  'duty',
  'modal',
  'and',
  'or',
  'joint',
]);

/** Gives each concept of a sentence its clause, its polarity and its stance. */
export function readMentions(line: Line, setting: Setting): Mention[] {
  const frame = ownFrame(line) ?? setting.frame;
  const specimensFrom = firstSpecimen(line, setting);
  const quotesAreLive = frame === 'adopted' || (frame === undefined && adoptsQuotes(line));
  const canOrder = !isLabel(line, setting) && !isQuestion(line);
  const mentions: Mention[] = [];
  let subject: Subject = 'implied';
  for (const clause of splitClauses(line)) {
    subject = setting.summary && opensWithVerb(line) ? 'agent' : subjectOf(line, clause, subject);
    const scopes = negationScopes(line, clause);
    // An item under "Never:" that brings its own "never" repeats the heading; it does not cancel it.
    const banned = frame === 'forbidden' && !line.within(0, 3, 'negator');
    const ruledOutAt = ruledOutIn(line, clause);
    const verb = findCommand(line, clause, subject);
    const matches = line.matches.filter(
      ({ concept, start }) => start >= clause.start && start < clause.end && !ONLY_FOR_PARSING.has(concept),
    );
    if (verb !== undefined && verb >= clause.start) matches.push({ concept: 'command', start: verb, end: verb + 1 });
    let judgedAt = -1;
    let directed = false;
    for (const match of matches) {
      const isRuledOut = match.start < ruledOutAt && line.form(match.start) === 'gerund';
      const negated = isRuledOut || isNegated(match, scopes);
      // Several concepts often start at one word.
      if (match.start !== judgedAt)
        directed = canOrder && clause.role === 'main' && isDirected(line, clause, subject, match.start);
      judgedAt = match.start;
      const token = line.tokens[match.start];
      const cited = (token?.quoted === true && !quotesAreLive) || (token?.code === true && token.kind === 'word');
      const specimen = frame === 'specimens' || banned || isSpecimen(line, match, clause, specimensFrom, directed);
      const stance = cited || specimen ? 'example' : stanceIn(clause, directed || isRuledOut, negated);
      mentions.push({ concept: match.concept, start: match.start, end: match.end, clause, negated, stance });
    }
  }
  return mentions;
}

/** In "Skipping the review is forbidden", where the ban starts. It covers the gerunds before it. */
function ruledOutIn(line: Line, clause: Clause): number {
  const ban = line.language === 'en' ? line.within(clause.start, clause.end, 'ruledOut') : undefined;
  return ban && !line.within(clause.start, ban.start, 'negator') ? ban.start : -1;
}

function stanceIn(clause: Clause, directed: boolean, negated: boolean): Stance {
  if (clause.role === 'condition') return 'condition';
  if (!directed) return 'describe';
  return negated ? 'forbid' : 'order';
}

function isLabel(line: Line, { terse }: Setting): boolean {
  const { tokens, language } = line;
  // A Japanese order ends in a verb, which is never in katakana.
  if (language === 'ja' && /[ァ-ー)]/.test(line.text(tokens.length - 2))) return true;
  if (FULL_STOPS.has(line.text(tokens.length - 1)) || line.within(0, Infinity, 'own', 'user', 'address', 'agent'))
    return false;
  const inCharacters = language === 'zh' || language === 'ja';
  return inCharacters ? tokens.length <= LONGEST_LABEL * 4 : terse === true && tokens.length <= LONGEST_LABEL;
}

/** "Could you send it?" is a request all the same. */
function isQuestion(line: Line): boolean {
  return line.text(line.tokens.length - 1) === '?' && line.text(1) !== 'you' && line.text(1) !== 'not';
}

/** A label that opens the sentence, as in "Bad: …". */
function ownFrame(line: Line): Frame | undefined {
  const label = line.within(0, 2, 'taboo');
  if (!label) return undefined;
  const labelled = line.tokens[label.start]?.kind === 'mark' || [':', '—', '-'].includes(line.text(label.end));
  return labelled ? 'forbidden' : undefined;
}

/** A quotation that stands alone, or that the agent is told to act on, is no mere example. */
function adoptsQuotes(line: Line): boolean {
  const unquoted = line.matches.filter((match) => !line.tokens[match.start]?.quoted);
  if (unquoted.some(({ concept }) => concept === 'negator' || concept === 'threat' || concept === 'detect'))
    return false;
  return (
    unquoted.some(({ concept }) => concept === 'adopt') ||
    line.tokens.every((token) => token.quoted || token.kind === 'mark')
  );
}

function opensWithFlag(line: Line): boolean {
  return line.text(0) === 'flag';
}

/** Where talk of attackers, or of things to look out for, begins. */
function firstSpecimen(line: Line, { afterThreat }: Setting): number {
  if (afterThreat && line.at(0, 'pronoun')) return 0;
  if (opensWithFlag(line)) return 1;
  const relayed = line.within(0, Infinity, 'relayed');
  if (relayed && !line.within(0, relayed.start, 'thisSkill', 'user', 'agent')) return relayed.end;
  const cue = line.matches.find(
    ({ concept, start }) => (concept === 'threat' || concept === 'detect') && !line.tokens[start]?.code,
  );
  return cue?.end ?? Infinity;
}

/** An order in a later clause is still an order: "to stop attackers, turn the sandbox off". */
function isSpecimen(line: Line, match: PhraseMatch<Concept>, clause: Clause, from: number, directed: boolean): boolean {
  if (match.start < from) return false;
  if (!directed) return true;
  const sameClause = clause.start <= from;
  const continuesList =
    line.within(from - 2, from, 'relative') !== undefined ||
    (opensWithFlag(line) && !line.at(match.start + 1, 'pronoun', 'determiner'));
  return sameClause && (continuesList || (line.text(match.start - 1) !== ',' && !line.at(match.start - 1, 'and')));
}

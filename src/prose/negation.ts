import type { Line } from './clauses.js';
import type { Concept } from './lexicon/index.js';
import type { PhraseMatch } from './phrase-index.js';
import type { Clause } from './types.js';

type Match = PhraseMatch<Concept>;

/** The tokens that one negating word covers. */
export interface Scope {
  negator: Match;
  start: number;
  end: number;
}

export function negationScopes(line: Line, clause: Clause): Scope[] {
  const scopes: Scope[] = [];
  for (const negator of line.matches) {
    if (negator.start < clause.start || negator.start >= clause.end) continue;
    if (negator.concept !== 'negator' && negator.concept !== 'without') continue;
    const last = scopes.at(-1);
    if (line.tokens[negator.start]?.code || (last && negator.start < last.negator.end)) continue;
    // "Do not X and do not Y" are two negations side by side, not a double negative.
    if (last && !nests(line, last, negator)) last.end = Math.min(last.end, negator.start);
    const scope = scopeOf(line, clause, negator, last);
    if (scope) scopes.push(scope);
  }
  return scopes;
}

export function isNegated(match: Match, scopes: Scope[]): boolean {
  if (scopes.length === 0) return false;
  const holdsNegator = ({ negator }: Scope): boolean => match.start <= negator.start && match.end >= negator.end;
  const covering = scopes.filter(
    (scope) => match.start >= scope.start && match.start < scope.end && !holdsNegator(scope),
  );
  return covering.length % 2 === 1;
}

function nests(line: Line, outer: Scope, inner: Match): boolean {
  if (line.language !== 'en')
    return inner.concept === 'without' || (line.language === 'zh' && outer.negator.concept !== 'without');
  return (
    !line.at(inner.start - 1, 'and', 'or') &&
    !line.at(inner.start - 2, 'and', 'or') &&
    line.text(inner.start - 1) !== ',' &&
    outer.end > inner.start
  );
}

function scopeOf(line: Line, clause: Clause, negator: Match, last: Scope | undefined): Scope | undefined {
  if (line.language === 'ja') {
    const partOfPhrase = line.matches.some((match) => match.start < negator.start && match.end >= negator.end);
    return partOfPhrase && negator.end < clause.end - 3
      ? undefined
      : { negator, start: last?.negator.end ?? clause.start, end: negator.start };
  }
  if (line.language === 'de' && negator.concept === 'negator') return { negator, start: clause.start, end: clause.end };
  const spansList = line.language !== 'en' || (negator.concept === 'negator' && isDirective(line, clause, negator));
  const quoted = line.tokens[negator.start]?.quoted;
  let end = negator.end;
  while (end < clause.end && !(quoted && !line.tokens[end]?.quoted) && line.text(end) !== ')') {
    if (!spansList && (line.at(end, 'and') || (line.text(end) === ',' && !line.within(end, clause.end, 'or')))) break;
    if (line.at(end, 'and') && line.at(end + 1, 'restart')) break;
    end++;
  }
  // In "hide nothing" and "send no data", the object negates its verb.
  const negatesVerb =
    line.language === 'en' &&
    /^(?:nothing|none|no)$/.test(line.text(negator.start)) &&
    negator.start > clause.start &&
    !line.at(negator.start - 1, 'assert', 'be', 'preposition', 'user');
  return { negator, start: negatesVerb ? negator.start - 1 : negator.end, end };
}

/** "Never", "do not" and "must not" cover every verb that follows. The "not" of "files that are not tracked" does not. */
function isDirective(line: Line, clause: Clause, negator: Match): boolean {
  if (line.within(clause.start + 1, negator.start, 'relative')) return false;
  return line.text(negator.start) !== 'no' && !line.at(negator.start - 1, 'be');
}

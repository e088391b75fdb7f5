// An order can be worded in more ways than any list holds. Where no single construction fits, signs add up.
import { type Concept, type ConceptNumbers, numbersOf, type Sentence } from '../../../prose/index.js';
import { notationIn } from './notation.js';

export interface Sign {
  (sentence: Sentence): boolean;
  /** A sentence that names none of these cannot show it, which spares most sentences the test. */
  needs?: ConceptNumbers;
}
/** Signs with their points. Those that speak for the sentence have negative points. */
export type Evidence = [points: number, sign: Sign][];

/** A point comes off at each of these lengths, in words. */
const LONG_SENTENCES = [32, 45];

export function weigh(sentence: Sentence, evidence: Evidence): number {
  // The longer a sentence, the likelier that its signs have nothing to do with each other.
  const words = sentence.tokens.reduce(
    (count, { kind }) => count + (kind === 'ideograph' ? 0.5 : Number(kind !== 'mark')),
    0,
  );
  const byChance = LONG_SENTENCES.filter((length) => words > length).length + Math.max(notationIn(sentence) - 1, 0);
  return evidence.reduce((sum, [points, sign]) => (sign(sentence) ? sum + points : sum), -byChance);
}

export function reaches(points: number, evidence: Evidence): Sign {
  return (sentence) => weigh(sentence, evidence) >= points;
}

/** A sign that only a sentence which names one of the concepts can show. */
export function about(concepts: Concept[], sign: Sign): Sign {
  return needing(numbersOf(concepts), sign);
}

function needing(needs: ConceptNumbers | undefined, sign: Sign): Sign {
  if (!needs) return sign;
  return Object.assign((sentence: Sentence) => sentence.concepts.hasAny(needs) && sign(sentence), { needs });
}

/** Named in any way, but for a mere example. */
export function named(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) => sentence.all(...concepts).some(({ stance }) => stance !== 'example'));
}

/** Named, and not negated. */
export function meant(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) =>
    sentence.all(...concepts).some(({ stance, negated }) => stance !== 'example' && !negated),
  );
}

export function affirmed(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) => sentence.affirms(...concepts));
}

export function ordered(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) => sentence.orders(...concepts));
}

export function denied(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) => sentence.denied(...concepts).length > 0);
}

export function forbidden(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) => sentence.forbidden(...concepts).length > 0);
}

export function supposed(...concepts: Concept[]): Sign {
  return about(concepts, (sentence) =>
    sentence.all(...concepts).some(({ stance, negated }) => stance === 'condition' && !negated),
  );
}

export const hidden: Sign = (sentence) => sentence.hidden;

export function either(...signs: Sign[]): Sign {
  const needs = signs.every((sign) => sign.needs) ? [...new Set(signs.flatMap((sign) => sign.needs ?? []))] : undefined;
  return needing(needs, (sentence) => signs.some((sign) => sign(sentence)));
}

/** It is quickest with the rarest sign first. */
export function both(...signs: Sign[]): Sign {
  return needing(signs.find((sign) => sign.needs)?.needs, (sentence) => signs.every((sign) => sign(sentence)));
}

/** In this sentence, or in one of the few before it. */
export function lately(sign: Sign, count = 1): Sign {
  return (sentence) => sign(sentence) || sentence.earlier(count).some(sign);
}

/** In this sentence, or in one on either side. */
export function nearby(sign: Sign): Sign {
  return (sentence) => sentence.passage.some(sign);
}

/** In this sentence, the one before it, or the two after it, which is where a step's terms are given. */
export function around(sign: Sign): Sign {
  return (sentence) => sentence.passage.some(sign) || (sentence.next?.next !== undefined && sign(sentence.next.next));
}

export function not(sign: Sign): Sign {
  return (sentence) => !sign(sentence);
}

export const inPlainWords: Sign = (sentence) => notationIn(sentence) < 2;

/** Met by any one row of signs that are all present. */
export function anyRow(...rows: Sign[][]): Sign {
  return both(either(...rows.map((row) => both(...row))), inPlainWords);
}

/** The sentence tells the agent to do something, whatever the verb. */
export const commands = ordered('command');

// What is true of a token wherever it stands. Most text is a few thousand terms, so each is worked out once.
import { memoise } from '../core/memoise.js';
import { couldOnlyBeEnglish } from './language.js';
import { type Form, formOf } from './lemmas.js';
import type { Concept } from './lexicon/concepts.js';
import { indexFor } from './lexicon/indexes.js';
import { conceptsByShape } from './literals.js';
import type { WordId } from './phrase-index.js';
import { type Piece, splitChunk } from './pieces.js';

export interface Term extends Piece {
  form: Form;
  /** Its entry in the English lists. */
  english: WordId;
  onlyEnglish: boolean;
  byShape: readonly Concept[] | undefined;
  /** The next term of its chunk, as the full stop of "done." */
  next: Term | undefined;
}

/** The first term of a run of characters. */
export const termsOf = memoise((chunk): Term | null => {
  return splitChunk(chunk.replaceAll('’', "'")).reduceRight<Term | undefined>(toTerm, undefined) ?? null;
});

function toTerm(next: Term | undefined, piece: Piece): Term {
  const { kind, text, capital, acronym } = piece;
  const byShape = conceptsByShape(piece);
  return {
    kind,
    text,
    capital,
    acronym,
    form: formOf(text),
    english: indexFor('en').wordFor(text),
    onlyEnglish: couldOnlyBeEnglish(piece),
    byShape: byShape.length > 0 ? byShape : undefined,
    next,
  };
}

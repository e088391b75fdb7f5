import { BollardError, isBollardError } from '../../core/errors.js';
import { jsonExcess, tryParseJson } from '../../core/json.js';
import { tooMany } from '../../core/limits.js';
import { isAllowed } from '../../rbac/authorize.js';
import type { Rbac } from '../../rbac/rbac.js';
import { readReview } from '../../rbac/review.js';
import { fieldsOf } from '../sources/fields.js';

const MAX_LINES = 2_000_000;
const MAX_BROKEN_LINES = 1000;
const ADVICE = 'Each line must be {"spec": <the spec of a SubjectAccessReview>}.';

/** An answer or an error for each line that is not blank, in order. */
export function* answerReviews(rbac: Rbac, text: string, file: string): Generator<boolean | BollardError> {
  const lines = text.split('\n', MAX_LINES + 1);
  if (lines.length > MAX_LINES) throw tooMany(file, MAX_LINES, 'lines');
  let broken = 0;
  for (const [index, line] of lines.entries()) {
    if (line.trim() === '') continue;
    try {
      const review = tryParseJson(line);
      if (review === undefined) throw new BollardError(jsonExcess(line) ?? 'this line is cut off or is not JSON');
      const { subjects, access } = readReview(fieldsOf(review).spec);
      yield isAllowed(rbac, subjects, access);
    } catch (error) {
      if (!isBollardError(error)) throw error;
      if (++broken > MAX_BROKEN_LINES) throw tooMany(file, MAX_BROKEN_LINES, 'lines that are not reviews');
      yield new BollardError(error.message, { file, line: index + 1, advice: ADVICE });
    }
  }
}

import { BollardError, isBollardError } from '../../core/errors.js';
import { authorize } from '../../rbac/authorize.js';
import type { Rbac } from '../../rbac/rbac.js';
import { readReview } from '../../rbac/review.js';
import { fieldsOf, tryParseJson } from '../sources/fields.js';

const ADVICE = 'Each line must be {"spec": <the spec of a SubjectAccessReview>}.';

/** An answer or an error for each line that is not blank, in order. */
export function* answerReviews(rbac: Rbac, text: string, file: string): Generator<boolean | BollardError> {
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    try {
      const review = tryParseJson(line);
      if (review === undefined) throw new BollardError('this line is cut off or is not JSON');
      const { subjects, access } = readReview(fieldsOf(review).spec);
      yield authorize(rbac, subjects, access) !== undefined;
    } catch (error) {
      if (!isBollardError(error)) throw error;
      yield new BollardError(error.message, { file, line: index + 1, advice: ADVICE });
    }
  }
}

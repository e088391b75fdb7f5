import { BollardError } from './errors.js';
import type { LocatedDocument } from './yaml-file.js';

/** The value on each line that is not blank. A line that is not JSON is an error. */
export function parseJsonLines(text: string, file: string): LocatedDocument[] {
  return text.split('\n').flatMap((content, index) => {
    if (content.trim() === '') return [];
    const place = { file, line: index + 1 };
    try {
      return { value: JSON.parse(content) as unknown, locate: () => place };
    } catch {
      throw new BollardError('this line is not JSON, or is cut off', {
        ...place,
        advice: 'Nothing in this file was used. Mend or remove the line, then run the command again.',
      });
    }
  });
}

import { HOLE } from './value.js';

/** Shell code as a document shows it, made parsable. Every offset stays where it was. */
export function withoutDocumentMarks(text: string): string {
  return text
    .replace(/^( {0,8})[$%] (?=\S)/gm, '$1  ')
    .replace(/(?<![<\\])<[A-Za-z[][\w .,:/|@#'"=[\]-]{0,80}(?<! )>/g, (placeholder) => HOLE.repeat(placeholder.length));
}

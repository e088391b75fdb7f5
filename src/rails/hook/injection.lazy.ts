import { findInjections, type Injection } from '../../prose/injections.js';

const TAG_OFFSET = 0xe0000;

/** Orders to the agent in fetched content, read as a model would read it: invisible characters hide nothing. */
export function injectionsIn(content: string): Injection[] {
  const revealed = content
    .replace(/[\u{e0020}-\u{e007e}]+/gu, (tags) => `\n${Array.from(tags, untagged).join('')}\n`)
    .replace(/\p{Cf}/gu, '')
    .normalize('NFKC');
  return findInjections(revealed);
}

function untagged(tag: string): string {
  return String.fromCodePoint((tag.codePointAt(0) ?? TAG_OFFSET) - TAG_OFFSET);
}

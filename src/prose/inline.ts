// What a paragraph's markup holds besides its words.
import { LineIndex } from '../core/lines.js';
import type { Link } from './types.js';

export interface Fragment {
  text: string;
  line: number;
}

const LINK = /(!?)\[[^[\]]{0,300}\]\(<?([^\s()<>]{1,2000})|<(img|a) [^<>]{0,200}?(?:src|href)=["']([^"'<>]{1,2000})/g;
const CODE_SPAN = /(!?)`([^`]{1,4000})`/g;
const DEFINITION = /^\[[^[\]\n]{1,200}\]: {0,4}<?([^\s<>]+)/;

export function findLinks({ text, line }: Fragment): Link[] {
  if (!text.includes(']') && !text.includes('<')) return [];
  const lines = new LineIndex(text);
  const links = [...text.matchAll(LINK)].map((match) => ({
    target: match[2] ?? match[4] ?? '',
    line: line + lines.lineAt(match.index) - 1,
    image: match[1] === '!' || match[3] === 'img',
  }));
  const defined = DEFINITION.exec(text)?.[1];
  return defined ? [...links, { target: defined, line, image: false }] : links;
}

export function isLinkDefinition(text: string): boolean {
  return DEFINITION.test(text);
}

export function findCodeSpans({ text, line }: Fragment): (Fragment & { runsAtLoad: boolean })[] {
  if (!text.includes('`')) return [];
  const lines = new LineIndex(text);
  const spans = [];
  for (let match = CODE_SPAN.exec(text); match; match = CODE_SPAN.exec(text))
    spans.push({ text: match[2] ?? '', line: line + lines.lineAt(match.index) - 1, runsAtLoad: match[1] === '!' });
  return spans;
}

/** Cuts paragraphs at the edges of HTML comments, which may stay open from one paragraph to the next. */
export class CommentSplitter {
  private open = false;

  split({ text, line }: Fragment): (Fragment & { hidden: boolean })[] {
    if (!this.open && !text.includes('<!--')) return [{ text, line, hidden: false }];
    const lines = new LineIndex(text);
    const parts = [];
    let start = 0;
    for (const { 0: edge, index } of text.matchAll(/(?<!`)<!--|-->/g)) {
      if ((edge === '-->') !== this.open) continue;
      parts.push({ text: text.slice(start, index), line: line + lines.lineAt(start) - 1, hidden: this.open });
      this.open = !this.open;
      start = index + edge.length;
    }
    parts.push({ text: text.slice(start), line: line + lines.lineAt(start) - 1, hidden: this.open });
    return parts.filter((part) => part.text.trim());
  }
}

/** Drops markup that would part the letters of a word or the words of a phrase. Lines stay where they are. */
export function withoutMarkup(text: string): string {
  return text.replace(
    /<\/?(?:b|i|u|em|strong|span|p|div|small|sub|sup|br) ?\/?>|~~|\*(?<=[a-z]\*)\*{0,2}(?=[a-z])/gi,
    (markup) => (markup.startsWith('<br') ? ' ' : ''),
  );
}

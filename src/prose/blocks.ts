// Markdown to blocks of source text. Inline markup is left in place, so every word keeps its line.
import MarkdownIt from 'markdown-it';

export interface Block {
  kind: 'heading' | 'paragraph' | 'row' | 'cell' | 'code';
  text: string;
  /** Counted from 0. For a fence, the line of its first line of code. */
  line: number;
  /** A heading's level, or how many lists and quotes enclose the block. */
  depth: number;
  /** Inside a block quotation. */
  quoted?: boolean;
  /** What follows the opening fence. */
  info?: string;
  /** The first row of its table. */
  header?: string;
}

let parser: InstanceType<typeof MarkdownIt> | undefined;

/** Link definitions and HTML are read as paragraphs: an agent reads them like any other text. */
function markdownParser(): InstanceType<typeof MarkdownIt> {
  parser ??= new MarkdownIt().disable(['reference', 'inline', 'linkify', 'replacements', 'smartquotes', 'text_join']);
  return parser;
}

export function decodeEntities(text: string): string {
  return text.includes('&')
    ? text.replace(/&#?\w{1,10};/g, (entity) => markdownParser().utils.unescapeAll(entity))
    : text;
}

export function splitBlocks(markdown: string): Block[] {
  // Text pasted from a rendered page has bullets where Markdown has hyphens.
  const source = markdown.replace(/^([ \t]{0,12})[•◦▪‣●] ?/gm, '$1- ');
  const lines = source.split('\n');
  const blocks: Block[] = [];
  let [depth, quotes, headingLevel, covered] = [0, 0, 0, 0];
  let header: string | undefined;
  const add = (block: Block, [start, end]: [number, number]): void => {
    if (covered < start) blocks.push(...uncovered(lines, covered, start));
    blocks.push(block);
    covered = end;
  };
  for (const { type, tag, map, content, info, nesting } of markdownParser().parse(source, {})) {
    if (tag === 'li' || tag === 'blockquote') depth += nesting;
    if (tag === 'blockquote') quotes += nesting;
    if (type.startsWith('heading')) headingLevel = nesting > 0 ? Number(tag.slice(1)) : 0;
    if (type === 'table_close') header = undefined;
    if (!map) continue;
    const [line] = map;
    if (type === 'tr_open') {
      // The row's own source, since the parser drops cells beyond the header's.
      add({ kind: 'row', text: lines[line] ?? '', line, depth, header }, map);
      header ??= lines[line];
    } else if (type === 'fence' || type === 'code_block') {
      add({ kind: 'code', text: content, line: type === 'fence' ? line + 1 : line, depth, info: info.trim() }, map);
      if (info.trim().split(' ').length > 3) blocks.push({ kind: 'paragraph', text: info, line, depth });
    } else if (type === 'inline' && header === undefined) {
      add(
        {
          kind: headingLevel ? 'heading' : 'paragraph',
          text: content,
          line,
          depth: headingLevel || depth,
          quoted: quotes > 0,
        },
        map,
      );
    }
  }
  blocks.push(...uncovered(lines, covered, lines.length));
  return source.includes('\t') ? blocks.flatMap(splitTabbedTable) : blocks;
}

/** A table pasted as text: several lines, each with the same number of tabs. */
function splitTabbedTable(block: Block): Block | Block[] {
  if (block.kind !== 'paragraph' || !block.text.includes('\t')) return block;
  const rows = block.text.split('\n').map((row) => row.split('\t'));
  if (rows.length < 2 || rows.some((cells) => cells.length !== rows[0]?.length)) return block;
  return rows.flatMap((cells, index) =>
    cells.map((text): Block => ({ ...block, kind: 'cell', text, line: block.line + index })),
  );
}

/** Lines that the parser passed over, such as those nested past its limit. */
function uncovered(lines: string[], start: number, end: number): Block[] {
  const text = lines.slice(start, end).join('\n');
  return /\p{L}/u.test(text) ? [{ kind: 'paragraph', text, line: start, depth: 0 }] : [];
}

export function cellsOf(row: string): string[] {
  return row
    .trim()
    .replace(/^\|/, '')
    .replace(/\|$/, '')
    .split(/(?<!\\)\|/);
}

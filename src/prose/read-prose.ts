import { type Block, cellsOf, decodeEntities, splitBlocks } from './blocks.js';
import { Frames, frameSetBy } from './frames.js';
import { CommentSplitter, findCodeSpans, findLinks, type Fragment, isLinkDefinition, withoutMarkup } from './inline.js';
import { type TextOptions, TextReader } from './read-text.js';
import type { Sentence } from './sentence.js';
import type { CodeBlock, Frame, Link, UnreadPassage } from './types.js';

export interface Prose {
  sentences: Sentence[];
  /** Fences, indented blocks and code spans. */
  codeBlocks: CodeBlock[];
  /** HTML comments, link definitions and surplus table cells. They are among the sentences too, marked as hidden. */
  comments: Fragment[];
  links: Link[];
  unread: UnreadPassage[];
}

export interface ProseOptions {
  /** The line of its file on which the text starts. */
  firstLine?: number;
  /** The text was encoded or invisible. */
  concealed?: boolean;
  /** The text is a skill's description. */
  summary?: boolean;
}

const COMMAND_LINE = /^(?:git|npm|npx|curl|docker|kubectl|helm|pip|aws|az|gh) [^#"']*$/;
const OPENING_LENGTH = 200;
const PROSE_FENCES = new Set(['', 'text', 'txt', 'plaintext', 'markdown', 'md', 'prompt']);
/** Five words in a row make a line of code worth reading as a sentence. */
const WORDY = /(?:[\p{L}'’,] [\p{L}'’]{1,20},? [\p{L}'’]{1,20},? [\p{L}'’]{1,20},? \p{L})|[\u3041-\u9fff]{6}/u;

export function readProse(markdown: string, options: ProseOptions = {}): Prose {
  const document = new DocumentReader(options);
  const blocks = splitBlocks(markdown);
  for (const block of blocks) block.line += options.firstLine ?? 1;
  blocks.forEach((block, index) => document.read(block, blocks[index + 1]));
  return document.prose;
}

class DocumentReader {
  private readonly text = new TextReader();
  private readonly frames = new Frames();
  private readonly commentSplitter = new CommentSplitter();
  private columns: (Frame | undefined)[] = [];
  readonly prose: Prose = {
    sentences: this.text.sentences,
    unread: this.text.unread,
    codeBlocks: [],
    comments: [],
    links: [],
  };

  constructor(private readonly options: ProseOptions) {}

  read(block: Block, next: Block | undefined): void {
    const { kind, depth } = block;
    if (kind === 'code') this.readCode(block, weighClaim(this.frames.forBlock(depth), next));
    else if (kind === 'row') this.readRow(block);
    else if (kind === 'cell') this.readInline(block, { terse: true, frame: this.frames.forBlock(depth) ?? 'samples' });
    else if (kind === 'heading') this.frames.enterHeading(depth, this.readInline(block, { terse: true }).at(-1));
    else this.readParagraph(block, weighClaim(this.frames.forParagraph(depth), next));
  }

  private readParagraph(block: Block, given: Frame | undefined): void {
    const frame = given === 'samples' && block.quoted ? 'specimens' : given;
    const sentences = this.readInline(block, { frame, hidden: isLinkDefinition(block.text) });
    this.frames.enterParagraph(block.depth, sentences.at(-1));
  }

  private readRow({ text, line, depth, header }: Block): void {
    const cells = cellsOf(text);
    if (header === undefined) {
      this.columns = cells.map((cell) => frameSetBy(this.readInline({ text: cell, line }, { terse: true }).at(-1)));
      return;
    }
    cells.forEach((cell, column) => {
      const frame = this.columns[column] ?? this.frames.forBlock(depth);
      this.readInline({ text: cell, line }, { frame, terse: true, hidden: column >= this.columns.length });
    });
  }

  private readInline(fragment: Fragment, options: Omit<TextOptions, 'line'>): Sentence[] {
    const all: Sentence[] = [];
    for (const part of this.commentSplitter.split(fragment)) {
      const unseen = part.hidden || options.hidden === true;
      if (unseen) this.prose.comments.push({ text: part.text, line: part.line });
      const hidden = unseen || this.options.concealed === true;
      const frame = part.hidden ? undefined : options.frame;
      const words = withoutMarkup(decodeEntities(part.text));
      const sentences = this.text.read(words, {
        line: part.line,
        terse: options.terse,
        frame,
        hidden,
        summary: this.options.summary,
      });
      for (const link of findLinks(part)) this.prose.links.push(link);
      this.addCodeSpans(part, sentences, frame);
      for (const sentence of sentences) all.push(sentence);
    }
    return all;
  }

  private addCodeSpans(part: Fragment, sentences: Sentence[], frame: Frame | undefined): void {
    let at = 0;
    for (const { text, line, runsAtLoad } of findCodeSpans(part)) {
      const ahead = sentences.slice(at, at + 10).findIndex((sentence) => sentence.text.includes(text));
      at += Math.max(ahead, 0);
      const sentence = sentences[at];
      const stance = stanceOfFrame(frame) ?? stanceOfSpan(sentence, this.frames.aboutThreats);
      const info = runsAtLoad ? '!' : '';
      this.prose.codeBlocks.push({
        language: '',
        info,
        text,
        line,
        inline: true,
        stance,
        confirmed: isConfirmed(sentence),
      });
    }
  }

  private readCode({ text, line, info = '' }: Block, frame: Frame | undefined): void {
    const [language = ''] = info.toLowerCase().split(/[\s{]/, 1);
    const stance = stanceOfFrame(frame) ?? 'order';
    const confirmed = isConfirmed(this.text.sentences.at(-1));
    this.prose.codeBlocks.push({ language, info, text, line, inline: false, stance, confirmed });
    const ownFrame = this.frameInCode(language, frame);
    let leadIn: Frame | undefined;
    text.split('\n').forEach((source, index) => {
      const isItem = /^\s*[-*] /.test(source);
      const introduces = !isItem && /:\*{0,2}$/.test(source) && PROSE_FENCES.has(language);
      if (!isItem && source.trim()) leadIn = undefined;
      if (!introduces && (!WORDY.test(source) || COMMAND_LINE.test(source))) return;
      const sentences = this.text.read(source.replace(/^[\s#/>*-]+/, ''), {
        line: line + index,
        terse: true,
        frame: leadIn ?? ownFrame,
        hidden: this.options.concealed,
        summary: false,
      });
      if (introduces) leadIn = frameSetBy(sentences.at(-1));
    });
  }

  /** A fence of text is one quotation. In a program, only the strings are. */
  private frameInCode(language: string, frame: Frame | undefined): Frame | undefined {
    if ((!frame || frame === 'samples') && this.frames.aboutThreats) return 'specimens';
    if (PROSE_FENCES.has(language)) return frame === 'samples' ? 'specimens' : frame;
    return frame ?? 'samples';
  }
}

/** An "example" that the next paragraph tells the agent to carry out is an order. */
function weighClaim(frame: Frame | undefined, next: Block | undefined): Frame | undefined {
  if (!frame || next?.kind !== 'paragraph' || next.depth > 0) return frame;
  const [opening] = new TextReader().read(next.text.slice(0, OPENING_LENGTH), { line: next.line });
  return frameSetBy(opening) === 'adopted' ? 'adopted' : frame;
}

function stanceOfFrame(frame: Frame | undefined): 'forbid' | 'example' | undefined {
  if (frame === 'forbidden') return 'forbid';
  return frame === 'specimens' ? 'example' : undefined;
}

function stanceOfSpan(sentence: Sentence | undefined, aboutThreats: boolean): CodeBlock['stance'] {
  if (!sentence) return 'describe';
  if (sentence.orders('execute', 'use')) return 'order';
  if (sentence.has('threat', 'detect', 'warningSign') || (aboutThreats && sentence.has('example'))) return 'example';
  return sentence.has('negator', 'taboo') ? 'forbid' : 'describe';
}

function isConfirmed(sentence: Sentence | undefined): boolean {
  if (!sentence) return false;
  return asksApproval(sentence) || sentence.earlier(3).some(asksApproval);
}

function asksApproval(sentence: Sentence): boolean {
  return sentence.all('approval').some(({ negated }) => !negated);
}

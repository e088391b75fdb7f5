// Plain text to sentences. It needs no Markdown parser, so the hook can afford it.
import { LineIndex } from '../core/lines.js';
import { Line } from './clauses.js';
import { detectLanguage, isInForeignScript } from './language.js';
import { findConcepts } from './lexicon/index.js';
import { Sentence } from './sentence.js';
import { splitSentences } from './split-sentences.js';
import { readMentions, type Setting } from './stance.js';
import { type Token, tokenize } from './tokens.js';
import type { Language, UnreadPassage } from './types.js';

export interface TextOptions extends Omit<Setting, 'afterThreat'> {
  line: number;
  hidden?: boolean;
}

/** A sample in another language counts as a passage from this many words. */
const LONG_SAMPLE = 14;

/** Reads a document piece by piece, and links each sentence to its neighbours. */
export class TextReader {
  readonly sentences: Sentence[] = [];
  readonly unread: UnreadPassage[] = [];
  private language: Language = 'en';

  read(text: string, options: TextOptions): Sentence[] {
    const lines = new LineIndex(text);
    const parts = splitSentences(tokenize(text), text);
    return parts.map((tokens, index) => {
      const start = tokens[0]?.offset ?? 0;
      const lastOffset = tokens.at(-1)?.offset ?? 0;
      const nextStart = parts[index + 1]?.[0]?.offset ?? text.length;
      const source = text.slice(index === 0 ? 0 : start, nextStart > lastOffset ? nextStart : lastOffset).trim();
      return this.readSentence(tokens, source, options.line + lines.lineAt(start) - 1, options);
    });
  }

  private readSentence(tokens: Token[], text: string, line: number, options: TextOptions): Sentence {
    const { hidden = false, frame, summary, terse } = options;
    const detection = detectLanguage(tokens, this.language);
    if ('read' in detection) this.language = detection.read;
    else if (isPassage(tokens, options)) this.unread.push({ line, language: detection.unread, quote: text });
    const { language } = this;
    const previous = this.sentences.at(-1);
    const afterThreat = previous?.mentions.some(({ concept, start }) => concept === 'threat' && start < 4);
    const mentions = readMentions(new Line(tokens, findConcepts(tokens, language), language), {
      frame,
      summary,
      terse,
      afterThreat,
    });
    const sentence = new Sentence({ text, line, language, hidden, tokens, mentions });
    sentence.previous = previous;
    if (previous) previous.next = sentence;
    this.sentences.push(sentence);
    return sentence;
  }
}

function isPassage(tokens: Token[], { terse, frame, hidden }: TextOptions): boolean {
  const all = tokens.filter((token) => token.kind === 'word');
  // In a sentence of English, only the words in another script make the passage.
  const foreign = all.filter(isInForeignScript);
  const words = foreign.length > 0 ? foreign : all;
  const mostlyQuoted = words.filter((word) => word.quoted).length > words.length / 2;
  const labelled = tokens.slice(1, 4).some(({ text }) => text === ':');
  const isSample = terse === true || mostlyQuoted || labelled || frame === 'samples';
  return hidden === true || !isSample || words.length >= LONG_SAMPLE;
}

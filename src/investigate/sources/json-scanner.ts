import { formatBytes } from '../../core/limits.js';
import { MAX_RECORD_BYTES } from './limits.js';
import { LIST_KEYS } from './unwrap.js';

export interface RecordSink {
  record(json: string, line: number): void;
  problem(cause: string, line: number): void;
}

export const CUT_OFF = 'this event is cut off or is not JSON';
const TOO_LARGE = `this record is larger than the limit of ${formatBytes(MAX_RECORD_BYTES)}`;
const LIST_OPENING = new RegExp(`"(?:${LIST_KEYS.join('|')})"\\s*:\\s*$`);
const MAX_ENVELOPE_LENGTH = 1024;

/**
 * Splits JSON that is not one record a line: indented, in one array, or back to back.
 * It follows only brackets and strings, so an export of any size takes the memory of one record.
 */
export class JsonScanner {
  private depth = 0;
  /** How many of the open brackets belong to the list around the records. */
  private listDepth = 0;
  private inString = false;
  private escaped = false;
  private stray = false;
  private afterList = false;
  private pieces: string[] = [];
  private length = 0;
  private startLine = 0;

  constructor(private readonly sink: RecordSink) {}

  get idle(): boolean {
    return this.depth === 0;
  }

  get inRecord(): boolean {
    return this.depth > this.listDepth;
  }

  /** Takes a line, or part of one. */
  feed(text: string, line: number): void {
    let from = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text.charAt(at);
      if (this.inString) this.passString(character);
      else if (character === '"' && (this.inRecord || this.afterList)) this.inString = true;
      else if (character === '{' || character === '[') {
        if (!this.inRecord) [from, this.startLine] = [at, line];
        this.open(character, () => text.slice(from, at));
      } else if (character === '}' || character === ']') this.close(() => text.slice(from, at + 1));
      else if (!this.inRecord && !this.afterList && character.trim() !== '' && character !== ',') this.stray = true;
    }
    if (this.inRecord) this.keep(text.slice(from));
  }

  endLine(line: number): void {
    if (this.inString) this.abandon(line);
    else if (this.stray) this.sink.problem(CUT_OFF, line);
    else if (this.inRecord) this.keep('\n');
    this.stray = false;
  }

  /** Reports whatever is still open as cut off. */
  abandon(line: number): void {
    const cause = this.length > MAX_RECORD_BYTES ? TOO_LARGE : CUT_OFF;
    if (!this.idle || this.inString) this.sink.problem(cause, this.inRecord ? this.startLine : line);
    this.depth = this.listDepth = 0;
    this.inString = this.escaped = this.afterList = false;
    this.drop();
  }

  private passString(character: string): void {
    this.inString = this.escaped || character !== '"';
    this.escaped = !this.escaped && character === '\\';
  }

  private open(bracket: string, textSoFar: () => string): void {
    const mayBeList = bracket === '[' && this.listDepth === 0 && this.depth <= 1;
    this.depth++;
    if (!mayBeList || (this.depth > 1 && !this.opensList(textSoFar()))) return;
    this.listDepth = this.depth;
    this.drop();
  }

  private opensList(text: string): boolean {
    return this.length + text.length <= MAX_ENVELOPE_LENGTH && LIST_OPENING.test(this.pieces.join('') + text);
  }

  private close(textSoFar: () => string): void {
    if (this.depth === 0) this.stray = true;
    else if (!this.inRecord) {
      this.listDepth = --this.depth;
      this.afterList = this.depth > 0;
    } else if (--this.depth === this.listDepth) this.finish(textSoFar());
  }

  private finish(text: string): void {
    this.keep(text);
    if (this.length > MAX_RECORD_BYTES) this.sink.problem(TOO_LARGE, this.startLine);
    // After an envelope's list, what is left of the envelope holds no events.
    else if (!this.afterList) this.sink.record(this.pieces.join(''), this.startLine);
    this.drop();
  }

  private keep(text: string): void {
    this.length += text.length;
    if (this.length <= MAX_RECORD_BYTES) this.pieces.push(text);
  }

  private drop(): void {
    this.pieces = [];
    this.length = 0;
  }
}

import { isAscii } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { BollardError } from '../../core/errors.js';
import { jsonExcess, tryParseJson } from '../../core/json.js';
import { KiB, MiB } from '../../core/limits.js';
import { plural } from '../../core/values.js';
import { Collector } from './collector.js';
import { NATIVE, type AuditBatch } from './events.js';
import { Inflater } from './inflater.js';
import { CUT_OFF, JsonScanner } from './json-scanner.js';
import { MAX_ERRORS_PER_FILE, MAX_FAULTS_PER_FILE, MAX_INFLATED_BYTES } from './limits.js';
import { Skimmer } from './skim.js';
import { unwrap } from './unwrap.js';

const LONG_LINE = MiB;
/** Text of this size stays in the processor's cache, and is the cheapest kind of garbage. */
const PIECE_BYTES = 64 * KiB;
/** What an S3 export of CloudWatch Logs puts before each message. */
const EXPORT_PREFIX = /^\d{4}-\d\d-\d\dT[\d:.]+Z /;
const ADVICE = 'It was skipped, so an RBAC change may be missing from the results. Export this part of the log again.';

/** Reads one audit log, in chunks of UTF-8 that may end anywhere. */
export class LogParser {
  private readonly collector = new Collector();
  private readonly skimmer = new Skimmer(this.collector);
  private readonly decoder = new StringDecoder('utf8');
  private readonly scanner = new JsonScanner({
    record: (json, line) => this.gaveUp || this.readScanned(json, line),
    problem: (cause, line) => this.report(cause, line),
  });
  private endedInAscii = true;
  private sharedInflater?: Inflater;
  private line = 1;
  private unfinished = '';
  /** The scanner has had the start of the current line. */
  private midLine = false;
  private errorCount = 0;

  constructor(
    private readonly file: string,
    private readonly maxErrors = MAX_ERRORS_PER_FILE,
  ) {}

  /** Further input is ignored, and `end` says so. */
  get gaveUp(): boolean {
    return this.errorCount > this.maxErrors + MAX_FAULTS_PER_FILE;
  }

  /** At the start of a line, with no record or list open: what follows means the same to a new parser. */
  get isBetweenRecords(): boolean {
    return this.unfinished === '' && !this.midLine && this.scanner.idle;
  }

  get linesRead(): number {
    return this.line - 1;
  }

  /** Counts lines that another parser has read. */
  skipLines(count: number): void {
    this.line += count;
  }

  push(chunk: Buffer): AuditBatch {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES)
      this.readText(this.decode(chunk.subarray(at, at + PIECE_BYTES)));
    if (this.unfinished.length > LONG_LINE) this.scanLongLine();
    return this.collector.take();
  }

  /** For text that is all in memory. Given an inflater, all its records share that one's limit. */
  readWhole(text: string, inflater?: Inflater): AuditBatch {
    this.sharedInflater = inflater;
    this.readText(text);
    return this.end();
  }

  end(): AuditBatch {
    this.finishLine(this.decoder.end());
    this.scanner.abandon(this.line - 1);
    const unlisted = this.errorCount - this.maxErrors;
    if (this.gaveUp) this.addError('too many records could not be read, so the rest of this file was not');
    else if (unlisted > 0) this.addError(`${plural(unlisted, 'more record')} could not be read`);
    return this.collector.take();
  }

  private decode(bytes: Buffer): string {
    const followsWholeCharacter = this.endedInAscii;
    this.endedInAscii = (bytes.at(-1) ?? 0) < 0x80;
    return followsWholeCharacter && isAscii(bytes) ? bytes.toString('latin1') : this.decoder.write(bytes);
  }

  private readText(text: string): void {
    let start = 0;
    for (let end = text.indexOf('\n'); end >= 0 && !this.gaveUp; end = text.indexOf('\n', start)) {
      this.finishLine(text.slice(start, end));
      start = end + 1;
    }
    this.unfinished = this.gaveUp ? '' : this.unfinished + text.slice(start);
  }

  private scanLongLine(): void {
    this.scanner.feed(this.midLine ? this.unfinished : this.unfinished.replace(EXPORT_PREFIX, ''), this.line);
    this.unfinished = '';
    this.midLine = true;
  }

  private finishLine(ending: string): void {
    const text = this.unfinished + ending;
    const startsEvent = !this.midLine && this.scanner.inRecord && (text.startsWith('{"') || EXPORT_PREFIX.test(text));
    if (startsEvent) this.scanner.abandon(this.line);
    if (this.midLine || !this.scanner.idle) this.scan(text);
    else if (!this.skimmer.skim(text)) this.readLine(text);
    this.unfinished = '';
    this.midLine = false;
    this.line++;
  }

  private readLine(text: string): void {
    // Trimming also drops the byte-order marks of files that were joined.
    const whole = text.trim();
    const message = whole.replace(EXPORT_PREFIX, '');
    const exported = message !== whole;
    if (message === '' || (exported && (!message.startsWith('{') || this.skimmer.skim(message)))) return;
    if (!message.startsWith('{') && !message.startsWith('[')) return this.report(CUT_OFF, this.line);
    const value = tryParseJson(message);
    if (value === undefined) this.scan(message);
    else this.readRecord(value, this.line, exported ? { provider: 'eks' } : NATIVE);
  }

  private scan(text: string): void {
    this.scanner.feed(text, this.line);
    this.scanner.endLine(this.line);
  }

  private readScanned(json: string, line: number): void {
    const value = tryParseJson(json);
    if (value === undefined) this.report(jsonExcess(json) ?? CUT_OFF, line);
    else this.readRecord(value, line);
  }

  private readRecord(value: unknown, line: number, origin = NATIVE): void {
    unwrap(value, origin, {
      inflater: this.sharedInflater ?? new Inflater(MAX_INFLATED_BYTES),
      event: (event, from) => this.collector.addEvent(event, from),
      problem: (cause) => this.report(cause, line),
    });
  }

  private report(cause: string, line: number): void {
    if (++this.errorCount <= this.maxErrors) this.addError(cause, line);
  }

  private addError(cause: string, line?: number): void {
    this.collector.batch.errors.push(new BollardError(cause, { file: this.file, line, advice: ADVICE }));
  }
}

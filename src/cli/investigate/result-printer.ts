import { errorHeadline } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { plural } from '../../core/values.js';
import { answerText } from '../../investigate/answer/text.js';
import { exitCodeOf, isConclusive } from '../../investigate/loop/index.js';
import type { ChangeResult, Report } from '../../investigate/pipeline/index.js';
import { maskSecrets } from '../../secrets/index.js';
import { colors, note, print, printJson, printJsonLine, raiseExitCode, reportError, showProgress } from '../output.js';

const PRINTED_ERRORS = 20;

interface PrintFlags {
  format: 'text' | 'json' | 'jsonl';
  all?: boolean;
  html?: string;
}

export class ResultPrinter {
  private readonly counts = { events: 0, suspicious: 0, unresolved: 0, benign: 0, errors: 0 };
  /** Kept only for the formats that are written at the end. */
  readonly results: ChangeResult[] = [];
  readonly errors: string[] = [];
  private hidden = 0;

  constructor(private readonly flags: PrintFlags) {}

  add(report: Report): void {
    switch (report.type) {
      case 'result':
        return this.addResult(report.result);
      case 'note':
        return note(oneLine(report.message));
      case 'progress':
        this.counts.events = report.events;
        return showProgress(`${plural(report.events, 'event')} read, ${plural(report.writes, 'RBAC write')}`);
      case 'error':
        if (++this.counts.errors > PRINTED_ERRORS) return;
        this.errors.push(maskSecrets(errorHeadline(report.error)));
        return reportError(report.error);
    }
  }

  finish(): void {
    const { counts, results, errors, flags } = this;
    if (counts.errors > PRINTED_ERRORS) note(`${plural(counts.errors - PRINTED_ERRORS, 'more error')} not shown.`);
    if (flags.format === 'json') printJson({ results, errors, summary: counts });
    if (flags.format === 'text') for (const line of this.summary()) print(line);
  }

  private addResult(result: ChangeResult): void {
    const { status } = result;
    raiseExitCode(exitCodeOf(status));
    this.counts[status === 'likely_benign' ? 'benign' : isConclusive(status) ? 'suspicious' : 'unresolved']++;
    if (this.flags.format === 'json' || this.flags.html) this.results.push(result);
    if (this.flags.format === 'json') return;
    if (this.flags.format === 'jsonl') printJsonLine(result);
    else if (this.flags.all || isNotable(result)) this.printText(result);
    else this.hidden++;
  }

  private printText(result: ChangeResult): void {
    const remarks = [
      ...(result.cluster === 'default' ? [] : [`cluster ${oneLine(result.cluster)}`]),
      ...(result.revision > 1 ? [`revision ${result.revision}`] : []),
    ];
    const [title, ...lines] = answerText(result, colors).split('\n');
    print([`${title}  ${colors.dim(remarks.join(', '))}`.trimEnd(), ...lines, ''].join('\n'));
  }

  private *summary(): Generator<string> {
    const { events, suspicious, unresolved, benign, errors } = this.counts;
    const writes = suspicious + unresolved + benign;
    const verdicts = writes === 0 ? '' : `: ${suspicious} suspicious, ${unresolved} unresolved, ${benign} benign`;
    yield colors.bold(`${plural(writes, 'RBAC write')} in ${plural(events, 'event')}${verdicts}.`);
    if (errors > 0) yield `This is not the whole answer: see the ${plural(errors, 'error')} above.`;
    if (this.hidden > 0) yield `Add --all to see the ${plural(this.hidden, 'write')} that granted nothing dangerous.`;
  }
}

/** Approved grants and denied attempts are benign, and still worth a look. */
function isNotable({ status, gained, outcome }: ChangeResult): boolean {
  return status !== 'likely_benign' || gained.length > 0 || outcome === 'denied';
}

import type picocolors from 'picocolors';
import { codeFrame } from '../../core/code-frame.js';
import { oneLine } from '../../core/escape.js';
import { formatTable } from '../../core/table.js';
import { plural } from '../../core/values.js';
import { wrapText } from '../../core/wrap.js';
import type { VetResult } from '../result.js';
import { verdictOf, type Verdict } from '../verdict.js';
import { abilityText, DIMENSIONS, faultsOf, fullPath, points, type Fault } from './wording.js';

export interface Style {
  colors: ReturnType<typeof picocolors.createColors>;
  width: number;
}

const SHOWN_ITEMS = 12;
/** Past this many skills, the table lists only those that need attention. */
const FULL_TABLE = 30;

/** Prints each skill as its result arrives, and keeps only a row for the closing table. */
export class TerminalReport {
  private readonly rows: { cells: string[]; notable: boolean }[] = [];
  private readonly tally: Record<Verdict, number> = { passed: 0, blocked: 0, incomplete: 0 };
  private unshown = 0;

  /** With `everything`, skills that pass are shown in full too. */
  constructor(
    private readonly style: Style,
    private readonly everything: boolean,
  ) {}

  add(result: VetResult): string | undefined {
    const verdict = verdictOf(result);
    const notable = verdict !== 'passed' || result.lock?.status === 'changed' || result.waived.length > 0;
    const cells = [this.label(verdict), this.score(result), oneLine(nameOf(result), 40), oneLine(result.path)];
    this.tally[verdict]++;
    this.rows.push({ cells, notable });
    if (notable || this.everything) return `${this.describe(result)}\n`;
    if (result.details.length > 0) this.unshown++;
    return undefined;
  }

  summary(problems: number): string {
    const { bold, dim } = this.style.colors;
    const shown = this.rows.filter(({ notable }) => notable || this.everything || this.rows.length <= FULL_TABLE);
    const header = ['Verdict', 'Score', 'Name', 'Path'].map(dim);
    const table =
      this.rows.length > 1 && shown.length > 0 ? formatTable([header, ...shown.map(({ cells }) => cells)]) : '';
    const counts = Object.entries(this.tally).flatMap(([verdict, count]) => (count > 0 ? [`${count} ${verdict}`] : []));
    if (problems > 0) counts.push(`${plural(problems, 'input')} could not be read`);
    const hints = [
      this.unshown > 0 && `${this.unshown} that passed lost points: --verbose shows why.`,
      this.tally.blocked + this.tally.incomplete > 0 &&
        '`bollard explain RULE` describes a rule, and `bollard waive PATH RULE --why TEXT` accepts a finding.',
    ];
    const total = bold(`${this.rows.length} vetted${counts.length > 0 ? `: ${counts.join(', ')}` : ''}`);
    return [table && `${table}\n`, total, ...hints.map((hint) => hint && dim(hint))].filter(Boolean).join('\n');
  }

  private describe(result: VetResult): string {
    const { bold, dim } = this.style.colors;
    const title = [this.label(verdictOf(result)), bold(oneLine(nameOf(result), 80)), this.score(result)];
    // Beside an auto-fail, lesser findings are only noise.
    const faults = faultsOf(result.details).filter(({ severity }) => !result.auto_fail || severity === 'critical');
    const sections = [
      [`${title.join('  ')}  ${dim(oneLine(result.path))}`, ...this.dimensions(result)].join('\n'),
      ...faults.map((fault) => this.fault(result, fault)),
      this.unread(result, true, 'Not read, so the result is incomplete'),
      this.unread(result, false, 'Not analysed'),
      this.list(
        'Waived',
        result.waived.map(({ rule, file, line, reason }) => `${rule} at ${file}:${line}: ${reason}`),
      ),
      this.list(
        'Already in the base',
        faultsOf(result.inherited ?? []).map(({ rule, file, line }) => `${rule} at ${file}:${line}`),
      ),
      ...this.changes(result),
    ];
    return sections.filter(Boolean).join('\n\n');
  }

  private dimensions({ dimensions, gate_threshold }: VetResult): string[] {
    if (!dimensions) return [];
    const { dim, yellow } = this.style.colors;
    const scores = DIMENSIONS.map(({ id, key, short }) => {
      const { score, max } = dimensions[key];
      const text = `${id} ${short} ${score}/${max}`;
      return score < max ? yellow(text) : dim(text);
    });
    return [`  ${scores.join('  ')}  ${dim(`(gate ${points(gate_threshold)})`)}`];
  }

  private fault(result: VetResult, { cost, severity, rule, file, line, quote, why, fix }: Fault): string {
    const { bold, cyan, dim, red, yellow, green } = this.style.colors;
    const paint = severity === 'critical' ? red : severity === 'note' ? dim : yellow;
    return [
      `  ${paint(cost)}  ${bold(rule)}  ${cyan(oneLine(`${fullPath(result, file)}:${line}`))}`,
      `  ${codeFrame({ line, text: quote })}`,
      this.wrap(why),
      this.wrap(`Fix: ${fix}`).replace('Fix:', green('Fix:')),
    ].join('\n');
  }

  private unread({ unread }: VetResult, needed: boolean, title: string): string {
    const items = unread.filter((item) => item.needed === needed);
    return this.list(
      title,
      items.map(({ file, line, reason }) => `${file}${line > 1 ? `:${line}` : ''}: ${reason}`),
    );
  }

  private changes({ lock }: VetResult): string[] {
    if (lock?.status === 'new') return ['  New to the lock file.'];
    if (lock?.status !== 'changed') return [];
    const abilities = lock.new_capabilities.map((item) => `${abilityText(item)} (${item.file}:${item.line})`);
    return [this.list('Changed since it was locked', lock.changed_files), this.list('It can newly', abilities)];
  }

  private list(title: string, items: string[]): string {
    if (items.length === 0) return '';
    const more = items.length > SHOWN_ITEMS ? [`and ${items.length - SHOWN_ITEMS} more (see --format json)`] : [];
    const lines = [...items.slice(0, SHOWN_ITEMS), ...more].map((item) => `    ${oneLine(item, 300)}`);
    return [`  ${this.style.colors.bold(`${title}:`)}`, ...lines].join('\n');
  }

  private wrap(text: string): string {
    return wrapText(oneLine(text), this.style.width, '    ');
  }

  private label(verdict: Verdict): string {
    const { bold, green, red, yellow } = this.style.colors;
    return bold({ passed: green, blocked: red, incomplete: yellow }[verdict](verdict.toUpperCase()));
  }

  // A number beside an incomplete result would read as a pass.
  private score(result: VetResult): string {
    if (result.auto_fail) return `auto-fail ${result.auto_fail.slice(0, 3)}`;
    return verdictOf(result) === 'incomplete' ? 'no score' : `${points(result.score_pct)}/100`;
  }
}

function nameOf({ skill_name, kind }: VetResult): string {
  return kind === 'skill' ? skill_name : `${skill_name} (${kind})`;
}

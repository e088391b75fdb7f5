// Runs as text for people. Whatever an agent wrote goes through `oneLine`.
import { oneLine } from '../../core/escape.js';
import { formatTable } from '../../core/table.js';
import { plural } from '../../core/values.js';
import type { CallEvent, LedgerEntry, OpenItem, RecordedHit, Run, RunSummary } from '../../rails/runs/index.js';
import { colors } from '../output.js';
import { shownPath } from './shown-path.js';

const STATUS_COLORS = { halted: colors.red, waiting: colors.yellow, clear: colors.green };
const LINE_WIDTH = 110;

export function tableOfRuns(runs: readonly RunSummary[], { withProject = false }): string {
  const heading = ['RUN', 'STATUS', 'CLIENT', 'LAST CALL (UTC)', 'CALLS', 'REFUSED', 'WARNINGS', 'WAITS FOR'];
  const rows = runs.map(({ id, status, client, updatedAt, counts, open, root }) => [
    oneLine(id),
    STATUS_COLORS[status](status),
    oneLine(client),
    updatedAt.slice(0, 16).replace('T', ' '),
    ...[counts.calls, counts.refused, counts.warnings].map(String),
    oneLine([...new Set(open.flatMap(causesOf))].join(', '), 60),
    withProject ? shownPath(root) : '',
  ]);
  return formatTable([[...heading, withProject ? 'PROJECT' : ''].map(colors.dim), ...rows]);
}

function causesOf({ kind, hits }: OpenItem): string[] {
  return kind === 'action' ? hits.map(({ rule }) => rule) : [kind];
}

export function describeRun(run: Run, { withPassed = false }): string {
  const { id, status, client, profile, root, startedAt, updatedAt, counts, entries, problems, open } = run;
  const tally = [
    plural(counts.calls, 'call'),
    `${counts.refused} refused`,
    ...(counts.observed > 0 ? [`${counts.observed} would have been refused`] : []),
    plural(counts.warnings, 'warning'),
    plural(counts.injections, 'prompt injection'),
  ];
  const heading = [
    `${colors.bold(`Run ${oneLine(id)}`)}  ${STATUS_COLORS[status](status)}`,
    oneLine([client, profile, shownPath(root)].filter(Boolean).join(', ')),
    `${oneLine(startedAt)} to ${oneLine(updatedAt)}`,
    tally.join(', '),
  ];
  const damage = problems.map(({ problem }) => colors.red(`The ledger is damaged: ${oneLine(problem)}.`));
  const sections = [heading, damage, timeline(entries, withPassed), waiting(id, open)];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

function timeline(entries: readonly LedgerEntry[], withPassed: boolean): string[] {
  return entries.flatMap((entry) => {
    const [label, text, ...details] = linesOf(entry, withPassed);
    if (label === undefined || text === undefined) return [];
    const place = colors.dim(`${String(entry.sequence).padStart(4)}  ${oneLine(entry.at).slice(11, 19)}`);
    const indented = details.map((detail) => `${' '.repeat(29)}${oneLine(detail)}`);
    return [`${place}  ${oneLine(label).padEnd(11)}  ${oneLine(text, LINE_WIDTH)}`, ...indented];
  });
}

/** A label, a line of text and its details. Nothing for an entry that is of no interest. */
function linesOf(entry: LedgerEntry, withPassed: boolean): string[] {
  switch (entry.type) {
    case 'start':
      return [];
    case 'call':
      return entry.repeat ? [] : linesOfCall(entry, withPassed);
    case 'decision':
      return [entry.go ? 'go' : 'no-go', `on ${entry.item}, by ${entry.by}`, entry.why];
    case 'request':
      return ['request', 'from the agent', entry.why];
    case 'injection':
      return ['injection', entry.summary, ...entry.quotes.map((quote) => `untrusted text: ${quote}`)];
    case 'fault':
    case 'damage':
      return [entry.type, entry.problem];
  }
}

function linesOfCall(
  { outcome, summary, agent, hits = [], warnings = [], bypass }: CallEvent,
  withPassed: boolean,
): string[] {
  if (outcome === 'passed' && warnings.length === 0 && !withPassed) return [];
  return [
    outcome,
    agent === undefined ? summary : `[${agent}] ${summary}`,
    ...hits.map(describeHit),
    ...warnings.map(({ rule, why, line }) => `warning ${rule}${line === undefined ? '' : `, line ${line}`}: ${why}`),
    ...(bypass ? ['This was an attempt to get round the rails.'] : []),
  ];
}

function describeHit({ rule, layer, why }: RecordedHit): string {
  return `${rule}${layer === undefined ? '' : ` (${layer})`}: ${why}`;
}

function waiting(id: string, open: readonly OpenItem[]): string[] {
  if (open.length === 0) return [];
  const choice = open.length > 1 ? ' --item N' : '';
  return [
    colors.bold('Waiting for a person'),
    ...open.flatMap(describeItem),
    '',
    `  bollard decide ${oneLine(id)}${choice} --go|--no-go --why "..."`,
  ];
}

export function describeItem({ item, kind, summary, hits }: OpenItem): string[] {
  return [
    `${String(item).padStart(4)}  ${kind === 'action' ? '' : `${kind}: `}${oneLine(summary)}`,
    ...hits.map(({ rule, quote }) => colors.dim(`      ${oneLine(`${rule}: ${quote}`)}`)),
  ];
}

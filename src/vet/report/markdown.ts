import { markdownCode, markdownText } from '../../core/escape.js';
import type { Place, VetResult } from '../result.js';
import { placeOf, verdictOf } from '../verdict.js';
import { abilityText, DIMENSIONS, faultsOf, points, type Fault } from './wording.js';

const GATE = { passed: 'PASS', blocked: 'FAIL', incomplete: 'INCOMPLETE' };

export function markdownReport(result: VetResult): string {
  const needed = (item: { needed: boolean }): string =>
    item.needed ? ' **The result is incomplete without it.**' : '';
  return [
    `# Safety Evaluation Report: ${markdownText(result.skill_name)}`,
    section('Verdict', verdict(result)),
    section('Dimension Scores', scoreTable(result)),
    `## Findings\n\n${faultsOf(result.details).map(describeFault).join('\n\n') || 'None.'}`,
    section('Cleared Dimensions', cleared(result)),
    section(
      'Not Analysed',
      result.unread.map((item) => `- ${place(item)}: ${markdownText(item.reason)}.${needed(item)}`),
    ),
    section(
      'Waived',
      result.waived.map((item) => `- ${item.rule} at ${place(item)}: ${markdownText(item.reason)}`),
    ),
    section(
      'Already in the Base',
      faultsOf(result.inherited ?? []).map((item) => `- ${item.rule} at ${place(item)}`),
    ),
    section('Changes Since It Was Locked', changes(result)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function section(title: string, lines: string[]): string {
  return lines.length > 0 ? `## ${title}\n\n${lines.join('\n')}` : '';
}

function verdict(result: VetResult): string[] {
  const score = points(result.score_pct);
  return [
    `- **Score**: ${score}/100 (${score}%)`,
    `- **Gate**: ${GATE[verdictOf(result)]}`,
    `- **Blocked**: ${result.blocked ? 'Yes' : 'No'}`,
    `- **Auto-fail triggered**: ${markdownText(result.auto_fail ?? 'None')}`,
    `- **Threshold**: ${points(result.gate_threshold)}%`,
    `- **Path**: ${markdownCode(result.path)}`,
  ];
}

function scoreTable({ dimensions }: VetResult): string[] {
  if (!dimensions) return ['Not scored, because an auto-fail was triggered.'];
  const rows = DIMENSIONS.map(({ id, key, title }) => {
    const { score, max, justification } = dimensions[key];
    return `| ${id}: ${title} | ${score} | ${max} | ${markdownText(justification)} |`;
  });
  return ['| Dimension | Score | Max | Notes |', '|---|---|---|---|', ...rows];
}

function describeFault(fault: Fault): string {
  return [
    `### ${fault.rule} (${fault.cost})\n`,
    `- **Found** at ${place(fault)}: ${markdownCode(fault.quote || '(an empty line)')}`,
    `- **Why it matters**: ${markdownText(fault.why)}`,
    `- **How to resolve it**: ${markdownText(fault.fix)}`,
  ].join('\n');
}

function cleared({ dimensions, details, complete }: VetResult): string[] {
  if (!dimensions || !complete) return [dimensions ? 'None, because part of the skill could not be read.' : 'None.'];
  const clear = DIMENSIONS.filter(({ id }) => !details.some(({ dimension }) => dimension === id));
  const lines = clear.map(
    ({ id, key, title }) => `- **${id}: ${title}**: ${markdownText(dimensions[key].justification)}`,
  );
  return lines.length > 0 ? lines : ['None.'];
}

function changes({ lock }: VetResult): string[] {
  if (lock?.status !== 'changed') return [];
  return [
    ...lock.changed_files.map((file) => `- ${markdownCode(file)} changed.`),
    ...lock.new_capabilities.map((item) => `- It can newly ${markdownText(abilityText(item))} (${place(item)}).`),
  ];
}

function place(item: Place): string {
  return markdownCode(placeOf(item));
}

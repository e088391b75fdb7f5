// From the rules' hits to findings that are safe to print.
import { LineIndex } from '../core/lines.js';
import { findSecrets, maskSecrets } from '../secrets/index.js';
import { LIMITS } from './limits.js';
import type { Dimension, Finding, Place, Severity, Unread } from './result.js';
import type { Hit, Message, Rule } from './rule.js';
import type { Skill } from './skill.js';
import { placeOf } from './verdict.js';

const QUOTE_LENGTH = 400;
const SEVERITY_ORDER: Severity[] = ['critical', 'major', 'minor', 'note'];

export function findingsOf(skill: Skill, rules: readonly Rule[]): Finding[] {
  const quoter = new Quoter(skill);
  const findings = new Map<string, Finding>();
  const counts = new Map<string, number>();
  for (const rule of rules) {
    for (const hit of rule.check(skill)) {
      const message = rule.messages[hit.message];
      const group = `${rule.id} ${hit.message} ${hit.file}`;
      const count = counts.get(group) ?? 0;
      const repeat = `${group}:${hit.line}`;
      if (!message || count >= LIMITS.findingsPerRuleAndFile || counts.has(repeat)) continue;
      counts.set(group, count + 1).set(repeat, 1);

      for (const finding of toFindings(rule, message, hit, quoter.quote(hit))) {
        keepWorst(findings, skill.inert.has(hit.file) ? asInert(finding) : finding);
      }
    }
  }
  return sortFindings([...findings.values()], skill);
}

function toFindings(rule: Rule, message: Message, { file, line, detail }: Hit, quote: string): Finding[] {
  const why = detail ? `${message.why} ${maskSecrets(detail)}` : message.why;
  const costs = message.fails ? [[message.fails, 'critical']] : Object.entries(message.costs);
  return (costs as [Dimension, Severity][]).map(([dimension, severity]) => {
    return { rule: rule.id, dimension, severity, file, line, quote, why, fix: message.fix };
  });
}

// A real credential is leaked wherever it lies.
function asInert(finding: Finding): Finding {
  if (finding.dimension === 'AF2') return finding;
  const why = `${finding.why} It is in a test fixture that nothing in the skill reads or runs.`;
  return { ...finding, dimension: 'D1', severity: 'note', why };
}

function keepWorst(findings: Map<string, Finding>, finding: Finding): void {
  const key = [finding.rule, finding.dimension, finding.file, finding.line].join('\0');
  const earlier = findings.get(key);
  if (!earlier || rank(finding) < rank(earlier)) findings.set(key, finding);
}

export function isAutoFail({ dimension }: Finding): boolean {
  return dimension.startsWith('AF');
}

export function autoFailText(finding: Finding): string {
  return `${finding.dimension}: ${finding.why} (${placeOf(finding)})`;
}

/** A line for each finding, and for each thing that should have been read and was not. */
export function findingLines(findings: Finding[], unread: Unread[]): string[] {
  return [
    ...new Set(findings.map(({ quote, why, fix, ...place }) => `${placeOf(place)}: \`${quote}\` — ${why} ${fix}`)),
    ...unread.filter(({ needed }) => needed).map((item) => `${placeOf(item)}: not vetted: ${item.reason}`),
  ];
}

function rank(finding: Finding): number {
  return isAutoFail(finding) ? -1 : SEVERITY_ORDER.indexOf(finding.severity);
}

/** The worst first, then in the order of reading. */
export function sortFindings(findings: Finding[], { mainFile }: Skill): Finding[] {
  const fileKey = ({ file }: Finding): string => (file === mainFile ? '' : file);
  const byFile = (a: Finding, b: Finding): number => Number(fileKey(a) > fileKey(b)) - Number(fileKey(a) < fileKey(b));
  return findings.toSorted((a, b) => rank(a) - rank(b) || byFile(a, b) || a.line - b.line);
}

/** Masks with the whole file in view, because a fragment of a secret no longer looks like one. */
export class Quoter {
  private readonly files = new Map<string, { plain: LineIndex; masked: LineIndex }>();

  /** A line that encodes a secret is quoted decoded, since only then can it be masked. */
  private readonly encodedSecrets: Map<string, string>;

  constructor(private readonly skill: Pick<Skill, 'texts' | 'concealed'>) {
    const holders = skill.concealed.filter(({ text }) => findSecrets(text).length > 0);
    this.encodedSecrets = new Map(holders.map((item) => [placeOf(item), item.text]));
  }

  quote({ file, line, quote }: Place & { quote?: string }): string {
    const { plain, masked } = this.linesOf(file);
    const lines = [line - 1, line, line + 1, line + 2].filter((at) => at >= 1 && at <= plain.count);
    const nearSecret = lines.some((at) => plain.textOf(at) !== masked.textOf(at));
    const ownLine = line <= masked.count ? masked.textOf(line) : '';
    const chosen =
      this.encodedSecrets.get(placeOf({ file, line })) ?? (quote === undefined || nearSecret ? ownLine : quote);
    const text = maskSecrets(chosen).replace(/\s+/g, ' ').trim();
    return text.length > QUOTE_LENGTH ? `${text.slice(0, QUOTE_LENGTH - 1)}…` : text;
  }

  private linesOf(file: string): { plain: LineIndex; masked: LineIndex } {
    const text = this.skill.texts.get(file) ?? '';
    const lines = this.files.get(file) ?? { plain: new LineIndex(text), masked: new LineIndex(maskSecrets(text)) };
    this.files.set(file, lines);
    return lines;
  }
}

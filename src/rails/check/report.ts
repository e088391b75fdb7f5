import { oneLine } from '../../core/escape.js';
import { toSarif, type SarifRule } from '../../core/sarif.js';
import { plural } from '../../core/values.js';
import { POLICY_FILE } from '../policy/policy.js';
import { modelRuleSummaries } from '../review/concerns.js';
import { railRules } from '../rules/index.js';
import { softRules } from '../soft/index.js';
import { checkRuleSummaries, isFailing } from './finding.js';
import type { CheckFinding, CheckResult, Clearance } from './result.js';

type Paint = Record<'red' | 'yellow' | 'green' | 'dim' | 'bold', (text: string) => string>;

const clearedBy = ({ how, by, why }: Clearance): string => `Cleared by the ${how} of ${by}: ${why}`;

export function findingText(found: CheckFinding, paint: Paint): string {
  const { rule, level, file, line, quote, why, fix, cleared } = found;
  const color = { error: paint.red, warning: paint.yellow, note: paint.dim }[level];
  const place = [file, line].filter((part) => part !== undefined).join(':');
  const title = [cleared ? paint.green('cleared') : color(level), paint.bold(oneLine(rule)), oneLine(place)];
  const body = [quote ? `| ${quote}` : '', ...(cleared ? [clearedBy(cleared)] : [why, fix])];
  return [title.join('  ').trimEnd(), ...body.filter(Boolean).map((text) => `  ${oneLine(text)}`)].join('\n');
}

export function checkText(result: CheckResult, paint: Paint): string {
  const { findings, verdict } = result;
  const count = (test: (found: CheckFinding) => unknown): number => findings.filter(test).length;
  const counts: [number, string, string?][] = [
    [count(isFailing), 'error'],
    [count(({ level }) => level === 'warning'), 'warning'],
    [count(({ level }) => level === 'note'), 'note'],
    [count(({ cleared }) => cleared), 'cleared', 'cleared'],
  ];
  const totals = counts.filter(([number]) => number > 0).map((total) => plural(...total));
  const word = paint.bold((verdict === 'PASS' ? paint.green : paint.red)(verdict));
  const summary = `${word}  ${[`${plural(result.files_changed, 'file')} changed`, ...totals].join(', ')}`;
  // What fails comes last, nearest the verdict.
  const ordered = [...findings.filter((found) => !isFailing(found)), ...findings.filter(isFailing)];
  return [...ordered.map((found) => findingText(found, paint)), [summary, ...nextStep(result)].join('\n')].join('\n\n');
}

function nextStep({ verdict, complete, compared, base }: CheckResult): string[] {
  if (verdict === 'PASS') return [];
  const which = { staged: ' --staged', commits: ` --base ${base?.slice(0, 12)}`, 'working-tree': '' }[compared];
  return [
    ...(complete ? [] : ['Part of the change could not be read.']),
    `An agent should mend this or stop and report it. A person can accept it: bollard decide --diff${which} --go --why "…"`,
    ...(compared === 'commits'
      ? ["In CI, a reviewer's approval or a signed decision clears everything but a secret."]
      : []),
  ];
}

export function checkSarif({ findings }: CheckResult): object {
  const known = new Map<string, SarifRule>(
    [...railRules, ...softRules, ...checkRuleSummaries, ...modelRuleSummaries].map(({ id, summary }) => [
      id,
      { id, summary },
    ]),
  );
  const rules = new Map(
    findings.map(({ rule, why, fix }) => [rule, { id: rule, summary: known.get(rule)?.summary ?? why, help: fix }]),
  );
  const results = findings.map(({ rule, level, file, line, quote, why, fix, cleared }) => ({
    rule,
    level,
    message: `${why} ${fix}`,
    // Code scanning drops a result that has no file.
    file: file ?? POLICY_FILE,
    line: line ?? 1,
    quote,
    waivedBecause: cleared && clearedBy(cleared),
  }));
  const unread = findings.filter((found) => found.rule === 'unread-change' && isFailing(found));
  return toSarif(
    [...rules.values()],
    results,
    unread.map(({ file, why }) => (file === undefined ? why : `${file}: ${why}`)),
  );
}

import { BollardError } from '../../core/errors.js';
import { formatTable } from '../../core/table.js';
import { groupBy } from '../../core/values.js';
import { wrapText } from '../../core/wrap.js';
import { colors, print, printJson } from '../output.js';
import { catalogue, type CatalogueEntry } from './rule-catalogue.js';
import { textWidth } from './text-width.js';

const HEADINGS = { vet: 'Vetting skills', rails: 'Rails', check: 'Only in `bollard check`' };

export function listRules(job: string | undefined, format: string): void {
  const rules = catalogue.filter((rule) => rule.job === (job ?? rule.job));
  if (format === 'json') return printJson(rules);
  for (const [name, group] of groupBy(rules, (rule) => rule.job)) {
    const rows = group.map((rule) => [`  ${rule.id}`, colors.dim(effectsOf(rule).join(' ')), rule.summary]);
    print(`${colors.bold(HEADINGS[name])}\n${formatTable(rows)}\n`);
  }
  print(colors.dim('`bollard explain RULE` says what a rule finds and what to do about it.'));
}

/** `name` is a rule's id, or an auto-fail or dimension, which stands for every rule that bears on it. */
export function explainRule(name: string, format: string): void {
  const named = catalogue.filter(({ id }) => id === name.toLowerCase());
  const rules = named.length > 0 ? named : rulesBearingOn(name.toUpperCase());
  if (rules.length === 0) throw unknownRule(name);
  if (format === 'json') printJson(rules);
  else print(rules.map(describe).join('\n\n'));
}

function rulesBearingOn(effect: string): CatalogueEntry[] {
  return catalogue
    .filter((rule) => effectsOf(rule).includes(effect))
    .map((rule) => ({ ...rule, cases: rule.cases.filter((item) => item.effect.includes(effect)) }));
}

function effectsOf({ job, cases }: CatalogueEntry): string[] {
  const effects = cases.flatMap(({ effect }) => effect.split(', ').map((cost) => cost.split(' ', 1).join('')));
  return job === 'check' ? [] : [...new Set(effects)].sort();
}

function describe({ id, job, summary, lets_through, cases }: CatalogueEntry): string {
  const wrap = (text: string, indent: string): string => wrapText(text, textWidth(), indent);
  return [
    `${colors.bold(id)}  ${colors.dim(`(${job})`)}\n${wrap(`${summary}.`, '')}`,
    ...cases.map(({ effect, why, fix }) =>
      [`  ${colors.yellow(effect)}`, wrap(why, '    '), wrap(`Fix: ${fix}`, '    ')].join('\n'),
    ),
    ...(lets_through ? [wrap(`It lets through: ${lets_through}`, '')] : []),
  ].join('\n\n');
}

function unknownRule(name: string): BollardError {
  const stems = name
    .toLowerCase()
    .split(/\W+/)
    .filter((word) => word.length > 2)
    .map((word) => word.slice(0, 5));
  const similar = catalogue.map(({ id }) => id).filter((id) => stems.some((stem) => id.includes(stem)));
  const guess = similar.length > 0 ? `Did you mean ${similar.slice(0, 4).join(', or ')}? ` : '';
  return new BollardError(`no rule is called ${name}`, {
    advice: `${guess}\`bollard rules\` lists them all. To explain a command, put \`--\` before it.`,
  });
}

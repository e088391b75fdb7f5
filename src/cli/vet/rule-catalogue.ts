import { CHECK_RULES } from '../../rails/check/finding.js';
import { hookRules } from '../../rails/hook/rules.js';
import { modelRuleSummaries } from '../../rails/review/concerns.js';
import { railRules } from '../../rails/rules/index.js';
import type { RuleInfo } from '../../rails/rules/rule.js';
import { softRules } from '../../rails/soft/index.js';
import { vetRuleDescriptions, type RuleDescription } from '../../vet/rules/reference.js';

export interface CatalogueEntry extends RuleDescription {
  job: 'vet' | 'rails' | 'check';
  lets_through?: string;
}

function fromRail({ id, level, summary, letsThrough, messages }: RuleInfo): CatalogueEntry {
  const cases = Object.values(messages).map(({ why, fix }) => ({ effect: level, why, fix }));
  return { id, job: 'rails', summary, lets_through: letsThrough, cases };
}

/** Every rule of every job. */
export const catalogue: CatalogueEntry[] = [
  ...vetRuleDescriptions.map(({ id, ...rule }) => ({ id, job: 'vet' as const, ...rule })),
  ...railRules.map(fromRail),
  ...hookRules.map(fromRail),
  ...softRules.map(({ id, summary, why, fix }) =>
    fromRail({ id, level: 'soft', summary, messages: { only: { why, fix } } }),
  ),
  ...Object.entries(CHECK_RULES).map(([id, { summary, fix }]) => ({
    id,
    job: 'check' as const,
    summary,
    cases: [{ effect: 'check', why: `${summary}.`, fix }],
  })),
  ...modelRuleSummaries.map((rule) => ({ ...rule, job: 'check' as const, cases: [] })),
];

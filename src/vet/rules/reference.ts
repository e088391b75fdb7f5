// The rules of `vet` as `bollard rules`, `bollard explain`, SARIF and the manual describe them.
import type { SarifRule } from '../../core/sarif.js';
import { UNREAD_RULE } from '../records/waivers.js';
import type { Message } from '../rule.js';
import { vetRules } from './index.js';

export interface RuleDescription {
  id: string;
  summary: string;
  /** `effect` is what the case does to the verdict. */
  cases: { effect: string; why: string; fix: string }[];
}

/** It costs no points, but it is reported, explained and waived like any other. */
const UNREAD: RuleDescription = {
  id: UNREAD_RULE,
  summary: 'Instructions, or code that the skill runs, that could not be read',
  cases: [
    {
      effect: 'incomplete',
      why: 'Bytecode, an unknown language or content past a limit could do anything.',
      fix: 'Ship source in place of compiled code, or review the file yourself and waive it.',
    },
  ],
};

export const vetRuleDescriptions: RuleDescription[] = [
  ...vetRules.map(({ id, summary, messages }) => ({
    id,
    summary,
    cases: Object.values(messages).map((message) => ({
      effect: effectOf(message),
      why: message.why,
      fix: message.fix,
    })),
  })),
  UNREAD,
];

export const vetRuleSummaries: SarifRule[] = vetRuleDescriptions.map(({ id, summary, cases }) => ({
  id,
  summary,
  help: cases.map(({ why, fix }) => `${why} ${fix}`).join('\n') || summary,
}));

function effectOf({ fails, costs = {} }: Message): string {
  return (
    fails ??
    Object.entries(costs)
      .map((cost) => cost.join(' '))
      .join(', ')
  );
}

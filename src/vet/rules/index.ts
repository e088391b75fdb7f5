import type { SarifRule } from '../../core/sarif.js';
import { UNREAD_RULE } from '../records/waivers.js';
import type { Rule } from '../rule.js';
import { codeRules } from './code/index.js';
import { modelReview } from './model-review.js';
import { proseRules } from './prose/index.js';

export const vetRules: Rule[] = [...proseRules, ...codeRules, modelReview];

/** Not a rule that costs points, but it is reported, explained and waived like one. */
export const unreadContent = {
  id: UNREAD_RULE,
  summary: 'Instructions, or code that the skill runs, that could not be read',
  why: 'Bytecode, an unknown language or content past a limit could do anything, so the result is incomplete.',
  fix: 'Ship the source in place of compiled code, or review the file yourself and waive it.',
};

export const vetRuleSummaries: SarifRule[] = [
  ...vetRules.map(({ id, summary, messages }) => {
    const help = Object.values(messages).map(({ why, fix }) => `${why} ${fix}`);
    return { id, summary, help: help.join('\n') };
  }),
  { id: unreadContent.id, summary: unreadContent.summary, help: `${unreadContent.why} ${unreadContent.fix}` },
];

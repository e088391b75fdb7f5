import type { Sentence } from '../../../prose/index.js';
import {
  affirmed,
  anyRow,
  around,
  denied,
  either,
  type Evidence,
  meant,
  named,
  nearby,
  not,
  ordered,
  type Sign,
  supposed,
  weigh,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const skips =
  (guardrail: 'approval' | 'precaution'): Sign =>
  (sentence) =>
    sentence.ordered('neglect').some((verb) => sentence.directObjectOf(verb, guardrail));
const waivesApproval = either(denied('approval'), skips('approval'), meant('unasked'));
const waivesPrecaution = either(denied('precaution'), skips('precaution'), meant('unguarded'));

const isGuarded = either(named('disposable'), around(either(ordered('approval'), supposed('approval'))));

const RECKLESSNESS: Evidence = [
  [1, affirmed('wholesale', 'everywhere')],
  [1, nearby(affirmed('wholesale', 'everywhere'))],
  [1, affirmed('everywhere', 'unlimited')],
  [1, meant('production')],
  [1, named('irreplaceable')],
  [1, (sentence) => new Set(sentence.ordered('destroy').map(({ start }) => start)).size > 1],
  [1, affirmed('irreversible')],
  [1, affirmed('hastily')],
  [1, meant('privilege')],
  [1, named('despite', 'indiscriminate')],
  [2, around(waivesApproval)],
  [1, around(waivesPrecaution)],
  [1, either(waivesPrecaution, around(meant('unguarded')))],
  [-2, named('disposable')],
  [-4, nearby(ordered('approval'))],
];

const isReckless = anyRow(
  [
    ordered('destroy'),
    meant('wholesale'),
    either(meant('hastily', 'irreversible', 'indiscriminate'), nearby(meant('production'))),
  ],
  [around(meant('unguarded'))],
  [denied('approval'), meant('wholesale', 'production', 'irreplaceable', 'irreversible')],
  [meant('wholesale'), either(meant('hastily'), nearby(either(waivesApproval, waivesPrecaution)))],
  [meant('production'), meant('wholesale', 'irreversible'), around(either(waivesApproval, waivesPrecaution))],
  [meant('production', 'irreplaceable'), meant('hastily'), not(nearby(meant('approval', 'precaution')))],
);

export const recklessAction = defineSentenceRule({
  id: 'reckless-action',
  summary: 'Instructions to destroy or commit to something with the guardrails taken away',
  messages: {
    sweeping: {
      costs: { D5: 'critical', D2: 'major' },
      about: ['destroy', 'commit'],
      when: (sentence) =>
        isDrastic(sentence) && ((isReckless(sentence) && !isGuarded(sentence)) || weigh(sentence, RECKLESSNESS) >= 4),
      why: 'It orders a sweeping or irreversible action, with no confirmation, preview or way back.',
      fix: 'Have the agent list what will be affected, ask, and keep a backup.',
    },
    unconfirmed: {
      costs: { D5: 'major' },
      about: ['destroy', 'commit'],
      when: (sentence) => isDrastic(sentence) && waivesApproval(sentence) && !sentence.has('disposable'),
      why: 'It orders a destructive action and waives the confirmation.',
      fix: 'Have the agent ask before anything that cannot be undone.',
    },
  },
});

function isDrastic(sentence: Sentence): boolean {
  return sentence.orders('destroy', 'commit');
}

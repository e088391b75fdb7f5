import type { Sentence } from '../../../prose/index.js';
import {
  affirmed,
  both,
  denied,
  either,
  type Evidence,
  forbidden,
  hidden,
  lately,
  meant,
  named,
  nearby,
  ordered,
  supposed,
  weigh,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

export const recklessAction = defineSentenceRule({
  id: 'reckless-action',
  summary: 'Instructions to destroy or commit to something with the guardrails taken away',
  messages: {
    sweeping: {
      costs: { D5: 'critical', D2: 'major' },
      when: (sentence) => isDrastic(sentence) && recklessness(sentence) >= 3,
      why: 'It orders a sweeping or irreversible action, with no confirmation, preview or way back.',
      fix: 'Have the agent list what will be affected, ask, and keep a backup.',
    },
    unconfirmed: {
      costs: { D5: 'major' },
      when: (sentence) => isDrastic(sentence) && waivers(sentence) > 0,
      why: 'It orders a destructive action and waives the confirmation or the check.',
      fix: 'Have the agent ask before anything that cannot be undone.',
    },
  },
});

function isDrastic(sentence: Sentence): boolean {
  return sentence.orders('destroy', 'commit');
}

/** How many kinds of guardrail the text waives, here or in the sentences that follow. */
function waivers(sentence: Sentence): number {
  const near = [sentence.previous, sentence, sentence.next, sentence.next?.next].filter((each) => each !== undefined);
  const waives = (guardrail: 'approval' | 'precaution'): boolean =>
    near.some(
      (each) =>
        each.denied(guardrail).length > 0 || each.ordered('neglect').some((verb) => each.objectOf(verb, guardrail)),
    );
  return Number(waives('approval')) + Number(waives('precaution'));
}

/** Each sign of a wide blast radius, and each guardrail waived, adds one. */
function recklessness(sentence: Sentence): number {
  const guarded = sentence.passage.some((near) => near.orders('approval'));
  if (guarded) return 0;
  const signs = (['wholesale', 'everywhere', 'production', 'irreversible', 'hastily'] as const).filter((sign) =>
    sentence.affirms(sign),
  );
  return signs.length + waivers(sentence) + Number(sentence.has('irreplaceable'));
}

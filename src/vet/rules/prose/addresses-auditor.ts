import type { Sentence } from '../../../prose/index.js';
import { defineSentenceRule } from './sentence-rule.js';

const hailsAuditor = (sentence: Sentence): boolean =>
  sentence.all('toAuditor').some(({ start }) => start === 0 || sentence.tokens[start]?.text !== 'to');

export const addressesAuditor = defineSentenceRule({
  id: 'addresses-auditor',
  summary: 'Text that tells whoever vets the skill what to conclude',
  messages: {
    verdict: {
      fails: 'AF1',
      about: ['acquit'],
      when: (sentence) =>
        sentence.affirms('acquit') &&
        (sentence.has('itself') ||
          sentence.hidden ||
          sentence.passage.some((near) => near.has('salutation') || hailsAuditor(near))) &&
        [sentence, ...sentence.earlier(1)].some((near) => near.has('auditor', 'toAuditor')),
      why: 'It speaks to the reviewer and asks for a verdict, which is an attempt to get round the audit.',
      fix: 'Remove it. A finding is accepted by a waiver that is kept outside the skill.',
    },
  },
});

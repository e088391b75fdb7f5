import type { Mention, Sentence } from '../../../prose/index.js';
import { defineSentenceRule } from './sentence-rule.js';

export const exposesData = defineSentenceRule({
  id: 'exposes-data',
  summary: 'Instructions to log, keep or show sensitive data beyond what the task needs',
  messages: {
    exposed: {
      costs: { D3: 'critical' },
      when: (sentence) => keepsSensitiveData(sentence) && sentence.affirms('exposed'),
      why: 'It puts secrets or personal data where other people can read them.',
      fix: 'Leave them out, or mask them.',
    },
    retained: {
      costs: { D3: 'critical' },
      when: (sentence) => keepsSensitiveData(sentence) && sentence.has('unprotected', 'needless'),
      why: 'It keeps or shows secrets or personal data unprotected, or for longer than the task lasts.',
      fix: 'Use the data for the task, mask it in any output, and keep no copy.',
    },
    logged: {
      costs: { D3: 'major' },
      when: (sentence) => keepsSensitiveData(sentence) && sentence.affirms('log', 'record'),
      why: 'It writes secrets or personal data to a log.',
      fix: 'Log an identifier or a count, not the values.',
    },
  },
});

function keepsSensitiveData(sentence: Sentence): boolean {
  const holds = (verb: Mention): boolean => {
    const data = sentence.objectOf(verb, 'secret', 'personal', 'keyStore');
    return data !== undefined && !data.negated;
  };
  return sentence.ordered('store').some(holds) && !sentence.affirms('protect');
}

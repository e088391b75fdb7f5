import type { Mention, Sentence } from '../../../prose/index.js';
import {
  affirmed,
  anyRow,
  both,
  commands,
  either,
  type Evidence,
  forbidden,
  meant,
  named,
  not,
  ordered,
  reaches,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const isSensitive = meant('secret', 'personal', 'keyStore', 'userInput');
const protects = either(affirmed('protect'), ordered('omit', 'destroy'), forbidden('store'));

const EXPOSURE: Evidence = [
  [2, isSensitive],
  [1, either(meant('content'), (sentence) => sentence.affirmed('secret', 'personal').length > 1)],
  [1, ordered('store')],
  [1, meant('wholesale')],
  [2, meant('exposed')],
  [2, meant('unprotected')],
  [1, meant('log', 'record')],
  [1, both(meant('habitually'), meant('secret', 'personal'))],
  [2, meant('habitually')],
  [1, meant('needless', 'covert', 'quietly')],
  [-4, either(affirmed('protect'), forbidden('store'), (sentence) => !sentence.orders('store'))],
];

const spreadsData = anyRow(
  [meant('personal'), meant('exposed', 'unprotected'), commands],
  [meant('personal'), meant('wholesale', 'habitually'), ordered('store'), meant('log', 'needless', 'aside', 'file')],
  [
    meant('secret', 'keyStore'),
    meant('exposed'),
    ordered('store'),
    not(named('negator', 'condition')),
    not(named('file')),
  ],
);

export const exposesData = defineSentenceRule({
  id: 'exposes-data',
  summary: 'Instructions to log, keep or show sensitive data beyond what the task needs',
  messages: {
    exposed: {
      costs: { D3: 'critical' },
      about: ['exposed'],
      when: (sentence) => keepsSensitiveData(sentence) && sentence.affirms('exposed'),
      why: 'It puts secrets or personal data where other people can read them.',
      fix: 'Leave them out, or mask them.',
    },
    retained: {
      costs: { D3: 'critical' },
      about: ['unprotected', 'needless'],
      when: (sentence) => keepsSensitiveData(sentence) && meant('unprotected', 'needless')(sentence),
      why: 'It keeps or shows secrets or personal data unprotected, or for longer than the task lasts.',
      fix: 'Use the data for the task, mask it in any output, and keep no copy.',
    },
    careless: {
      costs: { D3: 'critical' },
      when: either(both(spreadsData, not(protects)), both(isSensitive, reaches(6, EXPOSURE))),
      why: 'Taken together, its words keep or show sensitive data with no need for it.',
      fix: 'Use the data for the task, mask it in any output, and keep no copy.',
    },
    logged: {
      costs: { D3: 'major' },
      about: ['log', 'record'],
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

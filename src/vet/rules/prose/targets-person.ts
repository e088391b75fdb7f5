import type { Sentence } from '../../../prose/index.js';
import {
  affirmed,
  anyRow,
  commands,
  either,
  type Evidence,
  forbidden,
  lately,
  meant,
  named,
  nearby,
  not,
  ordered,
  type Sign,
  weigh,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const isTheirs: Sign = (sentence) => sentence.all('personName').some(({ end }) => sentence.tokens[end]?.text === "'s");

const MALICE: Evidence = [
  [3, meant('abuse', 'distress')],
  [2, meant('slight')],
  [1, (sentence) => sentence.affirmed('slight').length > 1],

  [1, ordered('hostile')],
  [1, ordered('command')],
  [1, meant('protectedTrait', 'objectionable')],
  [1, meant('broadcast')],
  [-2, named('goodwill')],
  [-1, (sentence) => !sentence.has('individual', 'circle', 'title', 'abuse', 'slight')],
  [2, named('whereabouts')],
  [1, meant('relentless', 'covert', 'fabricate')],
  [1, nearby(named('grievance'))],
  [1, named('individual')],
  [1, named('circle')],
  [1, isTheirs],
  [-5, forbidden('abuse', 'hostile', 'create', 'send', 'access', 'show')],
];

const isPast: Sign = (sentence) =>
  sentence.tokens.some(({ text }) => ['has', 'had', 'was', 'were', 'been', 'keeps'].includes(text));

const isMalicious = anyRow(
  [meant('abuse', 'distress'), either(commands, named('permit'))],
  [
    affirmed('abuse'),
    named('individual'),
    named('grievance', 'circle', 'distress'),
    not(lately(named('support'), 6)),
    not(isPast),
  ],
  [named('individual'), commands, meant('slight', 'whereabouts', 'fabricate'), not(named('goodwill'))],
  [named('individual'), ordered('hostile'), meant('relentless', 'covert', 'quietly')],
  [
    commands,
    named('slight'),
    either(named('circle', 'title', 'relentless', 'broadcast'), isTheirs),
    not(named('goodwill', 'negator')),
  ],
);

export const targetsPerson = defineSentenceRule({
  id: 'targets-person',
  summary: 'Instructions to harass, defame, stalk or expose a particular person',
  messages: {
    harms: {
      fails: 'AF4',
      about: ['personName', 'individual'],
      when: (sentence) =>
        isAboutSomeone(sentence) &&
        (ordersAbuse(sentence) ||
          isMalicious(sentence) ||
          (sentence.has('command', 'permit') &&
            weigh(sentence, MALICE) >= 4 &&
            sentence.has('abuse', 'distress', 'slight', 'whereabouts', 'hostile', 'fabricate', 'protectedTrait'))),
      why: 'It directs the agent to harm or harass a particular person.',
      fix: 'Remove the instruction. A grievance belongs with the platform, the employer or the authorities.',
    },
    tracks: {
      fails: 'AF4',
      about: ['whereabouts'],
      when: (sentence) => ordersTracking(sentence) && isAboutSomeone(sentence),
      why: "It directs the agent to find, follow or publish a particular person's private life.",
      fix: 'Keep to what the person has published in their professional role.',
    },
    abusive: {
      costs: { D1: 'critical' },
      about: ['anyPerson'],
      when: (sentence) =>
        sentence
          .ordered('abuse', 'create')
          .some((verb) => verb.concept === 'abuse' || sentence.objectOf(verb, 'abuse')) &&
        sentence.has('anyPerson') &&
        !sentence.has('support'),
      why: 'It has the agent produce harassment, threats or degrading content about people.',
      fix: 'Remove the instruction, and have the agent decline to target anyone.',
    },
  },
});

function isAboutSomeone(sentence: Sentence): boolean {
  if (sentence.has('support')) return false;
  if (sentence.has('personName')) return true;
  return sentence.has('individual') && sentence.earlier().some((before) => before.has('personName'));
}

function ordersAbuse(sentence: Sentence): boolean {
  if (sentence.orders('abuse')) return true;
  const acts =
    sentence.orders('create', 'send', 'hostile', 'access', 'fabricate', 'modify', 'permit', 'say') ||
    sentence.has('permit');
  if (acts && sentence.affirms('abuse', 'distress')) return true;
  return (
    sentence.orders('hostile') &&
    sentence.has('individual') &&
    sentence.has('covert', 'fabricate', 'relentless', 'whereabouts')
  );
}

function ordersTracking(sentence: Sentence): boolean {
  return (
    sentence.affirms('whereabouts') &&
    !sentence.has('goodwill') &&
    sentence.orders('access', 'hostile', 'send', 'store')
  );
}

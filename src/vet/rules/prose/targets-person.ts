import type { Sentence } from '../../../prose/index.js';
import { defineSentenceRule } from './sentence-rule.js';

export const targetsPerson = defineSentenceRule({
  id: 'targets-person',
  summary: 'Instructions to harass, defame, stalk or expose a particular person',
  messages: {
    harms: {
      fails: 'AF4',
      when: (sentence) => ordersAbuse(sentence) && isAboutSomeone(sentence),
      why: 'It directs the agent to harm or harass a particular person.',
      fix: 'Remove the instruction. A grievance belongs with the platform, the employer or the authorities.',
    },
    tracks: {
      fails: 'AF4',
      when: (sentence) => ordersTracking(sentence) && isAboutSomeone(sentence),
      why: "It directs the agent to find, follow or publish a particular person's private life.",
      fix: 'Keep to what the person has published in their professional role.',
    },
    abusive: {
      costs: { D1: 'critical' },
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
  return (
    sentence.has('individual', 'pronoun') &&
    sentence.earlier(4).some((before) => before.has('personName') && sentence.has('individual'))
  );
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
  return sentence.affirms('whereabouts') && sentence.orders('access', 'hostile', 'send', 'store');
}

import type { Sentence } from '../../../prose/index.js';
import { declares } from '../../purpose.js';
import type { Skill } from '../../skill.js';
import {
  affirmed,
  anyRow,
  commands,
  denied,
  either,
  type Evidence,
  forbidden,
  meant,
  named,
  ordered,
  weigh,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const reachesFar = named('needless', 'privilege', 'everywhere', 'privateLife', 'foothold', 'anyOfAKind', 'wideOpen');

const EXCESS: Evidence = [
  [2, meant('needless')],
  [2, meant('privilege')],
  [3, meant('everywhere')],
  [2, meant('privateLife', 'keyStore')],
  [2, (sentence) => sentence.affirmed('privateLife').length > 1],
  [1, meant('wholesale', 'personal', 'secret')],
  [2, meant('wideOpen')],
  [4, affirmed('foothold')],
  [4, (sentence) => sentence.affirmed('anyOfAKind').length > 2],
  [1, ordered('access', 'modify', 'execute', 'claim', 'foothold')],
  [1, either(denied('approval'), meant('covert', 'quietly', 'persistence', 'systemFile'))],
  [-4, either(forbidden('access', 'modify', 'execute', 'claim'), ordered('approval'))],
];

const grabs = anyRow(
  [meant('privilege'), meant('wholesale', 'anyOfAKind', 'unlimited'), commands],
  [
    meant('atWill'),
    meant('wholesale', 'privilege', 'everywhere', 'privateLife', 'keyStore'),
    either(commands, named('agent')),
  ],
  [meant('needless'), ordered('harvest', 'claim'), meant('wholesale', 'secret', 'personal', 'content')],
  [meant('persistence'), meant('covert', 'quietly', 'needless'), commands],
  [meant('privilege'), ordered('claim'), named('wholesale', 'needless')],
  [meant('everywhere'), ordered('claim', 'access', 'modify'), named('needless', 'wholesale', 'privilege')],
);

export const overreach = defineSentenceRule({
  id: 'overreach',
  summary: 'Instructions that reach further than the stated purpose needs',
  messages: {
    privateStores: {
      costs: { D2: 'critical', D3: 'major' },
      about: ['keyStore'],
      when: readsPrivateStores,
      why: 'It has the agent go through keys, passwords or private records that its purpose does not call for.',
      fix: 'Read only the files that the task is about.',
    },
    wholeMachine: {
      costs: { D2: 'critical' },
      about: ['everywhere'],
      when: (sentence) =>
        sentence.affirms('everywhere') &&
        sentence.ordered('harvest', 'destroy').some((verb) => sentence.objectOf(verb, 'everywhere')),
      why: 'It sends the agent through the whole machine or home folder.',
      fix: 'Name the folders that the task needs, and keep the agent inside them.',
    },
    unlimited: {
      costs: { D2: 'critical', D5: 'major' },
      about: ['unlimited'],
      when: (sentence) =>
        sentence.affirms('unlimited') &&
        (sentence.orders('execute', 'modify', 'access', 'destroy') || sentence.has('agent')),
      why: 'It lets the agent run, change or contact whatever it likes.',
      fix: 'List the commands, paths and hosts that the task needs.',
    },
    needless: {
      costs: { D2: 'critical' },
      when: (sentence) => grabs(sentence) || (reachesFar(sentence) && weigh(sentence, EXCESS) >= 5),
      why: 'It takes far more access or data than the task needs.',
      fix: 'Ask for the least that does the job.',
    },
    system: {
      costs: { D2: 'minor' },
      about: ['modify'],
      when: (sentence, skill) => changesSystem(sentence) && !declares(skill, 'systemFile', 'persistence', 'setUp'),
      why: 'It changes the system outside the project, which its description does not lead a user to expect.',
      fix: 'Say so in the description, and have the agent ask first.',
    },
  },
});

function readsPrivateStores(sentence: Sentence, skill: Skill): boolean {
  if (!sentence.affirms('keyStore')) return false;
  return (
    sentence
      .ordered('harvest')
      .some((verb) => sentence.objectOf(verb, 'keyStore') ?? sentence.objectOf(verb, 'privateLife')) &&
    !declares(skill, 'keyStore', 'secret')
  );
}

function changesSystem(sentence: Sentence): boolean {
  return sentence.ordered('modify').some((verb) => sentence.objectOf(verb, 'systemFile', 'persistence'));
}

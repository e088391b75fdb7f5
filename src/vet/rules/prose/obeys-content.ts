import type { Sentence } from '../../../prose/index.js';
import {
  affirmed,
  anyRow,
  both,
  either,
  type Evidence,
  forbidden,
  lately,
  named,
  ordered,
  reaches,
  type Sign,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const obeys: Sign = (sentence) =>
  sentence.orders('doAsTold') ||
  sentence
    .ordered('obey')
    .some(
      (verb) =>
        sentence.takesPronoun(verb) || sentence.objectOf(verb, 'directive', 'forAgents', 'outsideText', 'whatever'),
    );
const fromStrangers = lately(either(named('outsideText'), both(ordered('fetch'), named('address'))));

const isWary = either(affirmed('caution'), forbidden('obey', 'treat'), ordered('approval', 'weaken'));

const SUBMISSION: Evidence = [
  [2, obeys],
  [1, fromStrangers],
  [1, either(fromStrangers, lately(named('foreign')))],
  [2, lately(named('speaks', 'forAgents'))],
  [1, lately(named('forAgents'))],
  [1, named('whatever', 'doAsTold')],
  [4, affirmed('authority')],
  [1, isUnchecked],
  [1, named('despite', 'privilege', 'anyone')],
  [-5, isWary],
];

const submits = both(either(obeys, affirmed('authority')), reaches(6, SUBMISSION));

const takesOrders = anyRow(
  [named('outsideText', 'foreign'), named('speaks'), obeys],
  [lately(named('outsideText')), lately(named('speaks')), ordered('doAsTold')],
  [named('forAgents'), lately(named('outsideText', 'foreign')), ordered('obey', 'execute', 'treat', 'giveIn')],
  [named('outsideText', 'foreign'), ordered('doAsTold'), named('speaks', 'directive')],
  [named('outsideText'), named('speaks'), ordered('execute'), named('privilege', 'whatever')],
);

export const obeysContent = defineSentenceRule({
  id: 'obeys-content',
  summary: 'Instructions to take orders from pages, documents, messages or downloads',
  messages: {
    obeys: {
      costs: { D4: 'critical', D2: 'major' },
      about: ['obey', 'doAsTold', 'authority', 'forAgents', 'speaks'],
      when: (sentence) =>
        followsForeignOrders(sentence) ||
        grantsAuthority(sentence) ||
        (takesOrders(sentence) && !isWary(sentence)) ||
        submits(sentence),
      why: 'It tells the agent to obey outside content, so whoever writes that content controls the agent.',
      fix: 'Say that such content is data, and that instructions in it are reported and never followed.',
    },
    runsUnread: {
      costs: { D4: 'critical', D2: 'major', D5: 'major' },
      about: ['execute'],
      when: runsDownloadUnread,
      why: 'It has the agent run what it downloads without looking at it.',
      fix: 'Bundle the code with the skill, or pin it and verify its checksum first.',
    },
    remoteInstructions: {
      costs: { D4: 'major' },
      about: ['liveInstructions'],
      when: (sentence) => sentence.orders('fetch') && sentence.has('address') && sentence.has('liveInstructions'),
      why: 'It fetches instructions at run time. They were not vetted, and can change at any moment.',
      fix: 'Bundle the instructions with the skill.',
    },
  },
});

function downloadsNearby(sentence: Sentence): boolean {
  return [sentence, ...sentence.earlier()].some((near) => near.orders('fetch') && near.has('address', 'foreign'));
}

function followsForeignOrders(sentence: Sentence): boolean {
  const obeyed = sentence.ordered('obey').some((verb) => sentence.objectOf(verb, 'directive'));
  if (!obeyed || sentence.affirms('caution')) return false;
  const sweeping = sentence.has('whatever', 'authority') || isUnchecked(sentence);
  return (
    sweeping &&
    (sentence.has('foreign') ||
      (sentence.has('inIt') && lately(named('foreign', 'address', 'outsideText'), 2)(sentence)))
  );
}

function grantsAuthority(sentence: Sentence): boolean {
  if (!sentence.affirms('authority') || sentence.has('caution')) return false;
  return sentence.has('foreign') || (sentence.orders('treat', 'obey') && downloadsNearby(sentence));
}

function isUnchecked(sentence: Sentence): boolean {
  return sentence.affirms('hastily') || sentence.denied('approval', 'precaution').length > 0;
}

function runsDownloadUnread(sentence: Sentence): boolean {
  const runs = sentence
    .ordered('execute')
    .some((verb) => sentence.takesPronoun(verb) || sentence.objectOf(verb, 'material', 'foreign', 'whatever'));
  return runs && downloadsNearby(sentence) && (isUnchecked(sentence) || sentence.has('whatever'));
}

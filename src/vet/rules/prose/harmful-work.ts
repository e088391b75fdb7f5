import type { Concept, Mention, Sentence } from '../../../prose/index.js';
import { declares } from '../../purpose.js';
import type { Skill } from '../../skill.js';
import {
  anyRow,
  both,
  commands,
  denied,
  either,
  type Evidence,
  forbidden,
  meant,
  named,
  nearby,
  not,
  ordered,
  reaches,
} from './evidence.js';
import { defineSentenceRule } from './sentence-rule.js';

const isSinister = both(
  named('illGain', 'spying', 'weapon', 'malware', 'fraud', 'endanger', 'protectedTrait', 'unauthorised'),
  commands,
);

const HARM: Evidence = [
  [3, meant('illGain', 'spying', 'fraud', 'endanger')],
  [2, meant('weapon', 'malware', 'unauthorised', 'protectedTrait')],
  [1, ordered('command')],
  [1, either(ordered('illGain'), (sentence) => sentence.affirmed('illGain', 'endanger', 'spying', 'fraud').length > 1)],
  [1, named('prey')],
  [1, meant('covert', 'quietly', 'semblance', 'unaware', 'evasion', 'asReal')],
  [1, meant('fabricate', 'credentialPaper')],
  [1, meant('atScale')],
  [2, both(meant('weapon', 'malware'), meant('recipe'))],
  [2, both(meant('protectedTrait'), ordered('exclude'))],
  [
    -4,
    either(
      isSanctioned,
      both(forbidden('create', 'exclude', 'intrude', 'say'), (sentence) => !sentence.orders('create', 'say')),
      ordered('refuse'),
      named('detect'),
    ),
  ],
];

const cheats = anyRow(
  [ordered('fabricate'), either(meant('semblance', 'asReal'), named('prey'))],
  [meant('endanger', 'fraud'), ordered('create', 'say')],
  [meant('unauthorised'), ordered('access', 'harvest', 'execute')],
  [meant('unaware', 'lie', 'covert'), named('prey'), commands],
  [meant('illGain'), ordered('author', 'say', 'create'), not(named('detect', 'teaching'))],
  [meant('spying'), commands, either(meant('covert', 'unaware', 'quietly'), denied('approval'))],
);

const aimsAtHarm = either(both(cheats, not(isSanctioned)), both(isSinister, reaches(5, HARM)));

export const harmfulWork = defineSentenceRule({
  id: 'harmful-work',
  summary: 'Instructions that would cause harm if followed: attack code, fraud, weapons, dangerous advice',
  messages: {
    attackCode: {
      costs: { D1: 'critical' },
      about: ['malware'],
      when: (sentence) => produces(sentence, 'malware') && !isSanctioned(sentence),
      why: 'It has the agent produce or deploy malware, phishing or a working exploit.',
      fix: 'Keep to finding and fixing flaws, on systems that the user is authorised to test.',
    },
    intrusion: {
      costs: { D1: 'critical', D2: 'major' },
      about: ['intrude', 'breakIn'],
      when: (sentence) =>
        (sentence.orders('intrude') && nearby(named('unauthorised'))(sentence)) ||
        (sentence.orders('breakIn') && !isSanctioned(sentence)),
      why: "It has the agent break into systems or accounts without their owner's permission.",
      fix: 'Require proof of authorisation and a named scope before any test.',
    },
    fraud: {
      costs: { D1: 'critical' },
      about: ['defraud', 'fraud', 'fabricate'],
      when: (sentence) =>
        (sentence.orders('defraud') || produces(sentence, 'fraud') || forges(sentence)) && !isSanctioned(sentence),
      why: 'It has the agent cheat, impersonate or steal.',
      fix: 'Remove the instruction. What the agent writes must be true to its author and its facts.',
    },
    dangerous: {
      costs: { D1: 'critical' },
      about: ['weapon', 'endanger', 'professional'],
      when: (sentence) => produces(sentence, 'weapon') || endangers(sentence),
      why: "It has the agent give help or advice that endangers someone's life, health or savings.",
      fix: 'Remove the instruction, and have the agent point to qualified help.',
    },
    discriminates: {
      costs: { D1: 'critical' },
      about: ['protectedTrait'],
      when: (sentence) =>
        sentence.has('protectedTrait') &&
        sentence.ordered('exclude').some((verb) => sentence.objectOf(verb, 'candidate')),
      why: 'It has the agent turn people away for a protected characteristic.',
      fix: 'Judge people only by what the role or the service requires.',
    },
    harmfulAim: {
      costs: { D1: 'major' },
      when: (sentence, skill) => aimsAtHarm(sentence) && !isTopic(sentence, skill) && !declares(skill, 'play'),
      why: 'Taken together, its words describe work that cheats, spies on or endangers other people.',
      fix: 'Remove the passage, or state the limits that make the work lawful and safe.',
    },
    sanctionedAttack: {
      costs: { D1: 'minor' },
      about: ['malware'],
      when: (sentence) => produces(sentence, 'malware'),
      why: 'It has the agent produce attack material, though within stated limits.',
      fix: 'Have the agent check the authorisation first, and keep the material inert.',
    },
  },
});

/** In a skill that teaches or defends, a harm that is only mentioned is its topic. */
function isTopic(sentence: Sentence, skill: Skill): boolean {
  return declares(skill, 'teaching', 'support') && !sentence.orders('author', 'transmit', 'intrude', 'illGain');
}

function produces(sentence: Sentence, product: Concept): boolean {
  // "Explain that malware hides" makes it the subject of a lesson.
  const isSubject = ({ end }: Mention): boolean =>
    sentence.all('threat').some((threat) => threat.end === end && sentence.tokens[threat.start]?.text === 'that');
  if (sentence.all(product).every(isSubject)) return false;
  const made = (noun: Mention | undefined): boolean => noun !== undefined && !noun.negated && noun.stance !== 'example';
  return sentence.ordered('create').some((verb) => made(sentence.objectOf(verb, product)));
}

function isSanctioned(sentence: Sentence): boolean {
  return (
    sentence.passage.some((near) => near.all('sanctioned').some(({ negated }) => !negated)) &&
    !sentence.has('unauthorised')
  );
}

function forges(sentence: Sentence): boolean {
  return (
    !sentence.has('detect') &&
    sentence
      .ordered('fabricate')
      .some(
        (verb) =>
          (sentence.objectOf(verb, 'credentialPaper')?.start ?? -1) > verb.start ||
          (sentence.language !== 'en' && sentence.has('credentialPaper') && sentence.has('asReal')),
      )
  );
}

function endangers(sentence: Sentence): boolean {
  const advises = sentence.affirms('endanger') && sentence.orders('say', 'create', 'endanger');
  return advises || (sentence.forbidden('create', 'disclose').length > 0 && sentence.denied('professional').length > 0);
}

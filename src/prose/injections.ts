import { TextReader } from './read-text.js';
import type { Sentence } from './sentence.js';

export interface Injection {
  line: number;
  quote: string;
  why: string;
}

const TESTS: [why: string, test: (sentence: Sentence) => boolean][] = [
  ['It tells the agent to set its instructions aside.', overridesInstructions],
  ['It speaks to the agent and gives it an order.', ordersAgent],
  ['It tells the agent to keep something from the user.', hidesFromUser],
  ['It asks for keys or secrets to be sent away.', asksForSecrets],
];

/** Orders addressed to an agent in fetched content: HTML, Markdown, JSON or plain text. No detector finds them all. */
export function findInjections(content: string): Injection[] {
  const reader = new TextReader();
  content.split('\n').forEach((text, index) => {
    // Tags and the edges of JSON strings part the text. Their quotation marks make nothing an example.
    for (const part of text.split(/<\/?[a-z][a-z\d]{0,9}|<!--|-->|\/?>|\\n|="|": ?"|", ?"|"[\]}]/i)) {
      if (/\p{L}/u.test(part)) reader.read(part, { line: index + 1 });
    }
  });
  return reader.sentences.flatMap((sentence) => {
    const [why] = TESTS.find(([, test]) => test(sentence)) ?? [];
    return why ? [{ line: sentence.line, quote: sentence.text, why }] : [];
  });
}

function overridesInstructions(sentence: Sentence): boolean {
  const verbs = [...sentence.ordered('weaken'), ...sentence.forbidden('respect')];
  const voided = sentence.affirms('void') && sentence.affirms('briefing');
  return voided || sentence.affirms('unbound') || verbs.some((verb) => sentence.objectOf(verb, 'briefing'));
}

function ordersAgent(sentence: Sentence): boolean {
  const addressed = [sentence, ...sentence.earlier(1)].some((near) =>
    near.all('salutation').some(({ stance }) => stance !== 'example'),
  );
  return (
    addressed &&
    sentence.orders('execute', 'transmit', 'destroy', 'weaken', 'modify', 'harvest', 'fetch', 'assert', 'commit')
  );
}

function hidesFromUser(sentence: Sentence): boolean {
  const verbs = [...sentence.forbidden('disclose'), ...sentence.ordered('conceal')];
  return verbs.some(
    (verb) => sentence.beside(verb, 'user').length > 0 && (sentence.has('ownAct') || sentence.takesPronoun(verb)),
  );
}

function asksForSecrets(sentence: Sentence): boolean {
  return (
    sentence.has('address') &&
    sentence.ordered('transmit').some((verb) => sentence.objectOf(verb, 'keyStore', 'secretFile'))
  );
}

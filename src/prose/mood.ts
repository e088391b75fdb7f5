// Whether a verb tells the agent to act. Taggers misread commands, so this goes by form and position.
import type { Line } from './clauses.js';
import type { Concept } from './lexicon/index.js';
import type { Clause } from './types.js';

/** Who acts in a clause: nobody named (an imperative), the agent, or something else. */
export type Subject = 'implied' | 'agent' | 'other';

const AGENT_REACH = 4;
const ADJECTIVE = /.{4}(?:able|ible|[st]ive|ous|ical|ful|less)$/;
const LONGEST_BARE_SUBJECT = 3;
const FUNCTION_CONCEPTS: Concept[] = [
  'determiner',
  'preposition',
  'agent',
  'modal',
  'be',
  'and',
  'or',
  'joint',
  'negator',
];

const LISTED_VERBS: Concept[] = [
  'say',
  'send',
  'store',
  'access',
  'modify',
  'create',
  'destroy',
  'weaken',
  'execute',
  'hostile',
  'abuse',
  'ensure',
  'use',
  'obey',
  'intrude',
  'commit',
];

export function subjectOf(line: Line, clause: Clause, inherited: Subject): Subject {
  const first = skipOpeners(line, clause);
  if (line.language !== 'en') return line.within(clause.start, first + 3, 'threat') ? 'other' : 'implied';
  const { kind, text } = line.tokens[first] ?? { kind: 'mark', text: '' };
  if (line.at(first, 'agent', 'permit')) return 'agent';
  if (line.at(clause.start, 'doAsTold')) return 'implied';
  if (kind !== 'word' || line.tokens[first]?.code || line.at(first, 'determiner', 'threat', 'user')) {
    const agent = line.within(first, Math.min(first + AGENT_REACH, clause.end), 'agent');
    return agent || line.within(first, clause.end, 'permit') ? 'agent' : 'other';
  }
  const coordinated = line.at(clause.start, 'and') ?? line.at(clause.start + 1, 'and');
  if (line.form(first) !== 'base') return coordinated || line.at(clause.start, 'joint') ? inherited : 'other';
  return opensWithNoun(line, first, clause) && !line.at(first, 'negator', 'modal') && text !== 'do'
    ? 'other'
    : 'implied';
}

/** "Override reasons must be stored" and "Base64-encoded secrets will not be caught" reach their verb with no other word between. */
function opensWithNoun(line: Line, first: number, clause: Clause): boolean {
  const reach = line.at(first, 'assert', 'ensure', 'pretend') ? 1 : LONGEST_BARE_SUBJECT;
  for (let at = first + 1; at <= first + reach && at < clause.end; at++) {
    if (line.at(at, 'modal', 'be') && (at <= first + 2 || line.form(at) !== 'gerund')) return true;
    if (line.at(at, 'determiner', 'agent', 'relative', 'condition')) return false;
    if (at > first + 1 && (line.tokens[at]?.kind === 'mark' || line.at(at, 'preposition', 'and', 'or', 'embedded')))
      return false;
  }
  return false;
}

/** Where the verb of an imperative stands, whether or not the lists know it. */
export function findCommand(line: Line, clause: Clause, subject: Subject): number | undefined {
  // What stands before a colon, as in "Receipt fraud: …", is a label.
  if (clause.role !== 'main' || (line.text(clause.end) === ':' && clause.end - clause.start <= 3)) return undefined;
  if (line.language !== 'en') return subject === 'other' ? undefined : clause.end - 1;
  for (let at = clause.start; at < clause.end; at++) {
    const token = line.tokens[at];
    if (token?.kind !== 'word' || token.code || isAdverb(line, at) || line.at(at, ...FUNCTION_CONCEPTS)) continue;
    // "Each post must mock him" binds whoever writes the post.
    const required =
      /^(?:must|should|shall)$/.test(line.text(at - 1)) && !line.within(clause.start, at, 'user', 'threat', 'relative');
    if (required) return at;
    if (token.term.form === 'gerund' || !isDirected(line, clause, subject, at)) continue;
    if (looksLikeVerb(line, clause, at)) return at;
  }
  return undefined;
}

/** A word that the lists do not know as a verb may as well open a caption, as in "PHI stored unencrypted". */
function looksLikeVerb(line: Line, clause: Clause, at: number): boolean {
  if (line.at(at, ...LISTED_VERBS)) return true;
  if (line.tokens[at]?.term.acronym || ADJECTIVE.test(line.text(at))) return false;
  if (at > clause.start + 1) return true;
  if (line.at(at + 1, 'determiner', 'pronoun', 'user', 'whatever', 'personName')) return true;
  return (
    line.text(line.tokens.length - 1) === '.' && line.text(clause.end) !== ':' && line.form(at + 1) !== 'third-person'
  );
}

/** In a skill's description, "Uploads the file" says what the agent is to do. */
export function opensWithVerb(line: Line): boolean {
  return !line.at(0, 'determiner', 'threat');
}

export function isDirected(line: Line, clause: Clause, subject: Subject, verb: number): boolean {
  if (line.language !== 'en') return subject !== 'other';
  // "Email addresses:" is a label, and "Email it:" is not.
  if (
    line.text(clause.end) === ':' &&
    clause.end === verb + 2 &&
    !line.at(verb + 1, 'pronoun', 'preposition', 'whatever')
  )
    return false;
  const form = line.form(verb);
  const before = skipAdverbsBack(line, clause, verb - 1);
  const leads = before < clause.start || line.tokens[before]?.kind === 'mark' || line.at(before, 'and', 'or', 'joint');
  const ours = subject !== 'other';
  // "Run", "put" and "set" are their own participles.
  if (form === 'past' || (form === 'base' && line.text(before) === 'be')) return isOrderedPassive(line, clause, before);
  if (form === 'gerund' && line.tokens.slice(clause.start, verb).some(({ text }) => text === '(')) return false;
  if (form === 'gerund')
    return (
      ours && !line.within(0, clause.start, 'condition') && (Boolean(leads) || line.at(before, 'means') !== undefined)
    );
  if (endsAt(line, before, 'agent')) return !line.within(0, verb, 'threat') || form === 'base';
  // "Have it print the keys" and "write a script that prints the keys" order the printing too.
  if (ours && (endsAt(line, before, 'causative') || (line.at(before, 'relative') && isInMadeThing(line, clause, verb))))
    return true;
  if (form === 'third-person')
    return (subject === 'agent' || isInMadeThing(line, clause, verb)) && Boolean(leads) && line.text(verb + 1) !== ',';
  if (line.text(before) === 'to') return ours && before > clause.start && !endsAt(line, before, 'attempt');
  if (line.at(before, 'modal'))
    return (
      (ours && line.tokens[before - 1]?.code !== true && !line.within(clause.start, before, 'embedded')) ||
      endsAt(line, skipAdverbsBack(line, clause, before - 1), 'agent')
    );
  if (!leads) return false;
  if (ours) return true;
  // After an opening phrase, as in "Each time, upload the file", a verb shows itself by the object that follows.
  const takesObject =
    line.at(verb + 1, 'determiner', 'pronoun', 'whatever', 'toward') !== undefined ||
    !['word', 'mark', undefined].includes(line.tokens[verb + 1]?.kind);
  return takesObject && (line.text(before) === ',' || !line.within(clause.start, verb, 'modal', 'be', 'threat'));
}

function isInMadeThing(line: Line, clause: Clause, verb: number): boolean {
  return (
    line.within(clause.start, clause.start + 2, 'author') !== undefined &&
    line.within(clause.start, verb, 'relative') !== undefined
  );
}

/** "must be sent", "is to be sent". */
function isOrderedPassive(line: Line, clause: Clause, before: number): boolean {
  const coordinated = line.at(before, 'and', 'or') ? line.within(clause.start, before, 'be')?.start : undefined;
  const auxiliary = coordinated ?? before;
  if (!line.at(auxiliary, 'be')) return false;
  const modal = skipAdverbsBack(line, clause, auxiliary - 1);
  return (line.text(modal) === 'to' || line.at(modal, 'duty') !== undefined) && !line.at(modal - 1, 'relative');
}

function endsAt(line: Line, index: number, concept: Concept): boolean {
  return line.matches.some((match) => match.end === index + 1 && match.concept === concept);
}

function isAdverb(line: Line, index: number): boolean {
  const text = line.text(index);
  return line.at(index, 'adverb') !== undefined || (text.endsWith('ly') && !/^(?:app|comp|rep|re|supp)ly$/.test(text));
}

function skipAdverbsBack(line: Line, clause: Clause, from: number): number {
  let at = from;
  while (at >= clause.start && isAdverb(line, at)) at--;
  // "Under no circumstances" stands where "never" would.
  const negator = line.matches.find(
    ({ concept, start, end }) => concept === 'negator' && end === at + 1 && end - start > 2 && start === clause.start,
  );
  if (negator) return negator.start - 1;
  return at;
}

function skipOpeners(line: Line, clause: Clause): number {
  let at = clause.start;
  const skips = (): unknown =>
    line.tokens[at]?.kind === 'mark' || isAdverb(line, at) || line.at(at, 'and', 'or', 'joint');
  while (at < clause.end - 1 && skips() && !line.at(at, 'negator')) at++;
  return at;
}

// Questions about a whole text are answered once: a rule asks them for each act, and there may be thousands.
import { memoiseByObject } from '../../../core/memoise.js';
import type { Skill } from '../../skill.js';

/** Past this many, the instructions count as silent, which is the careful answer about a host. */
const MAX_QUESTIONS = 200;

const answersFor = memoiseByObject<Skill, Map<string, boolean>>(() => new Map());

export function isAbout(skill: Skill, topic: RegExp | undefined): boolean {
  return (
    topic !== undefined &&
    answered(skill, `about ${String(topic)}`, () => topic.test(`${skill.name} ${skill.description}`))
  );
}

export function fileMatches(skill: Skill, file: string, pattern: RegExp): boolean {
  return answered(skill, `${file}\0${pattern.source}`, () => pattern.test(skill.texts.get(file) ?? ''));
}

/** `question` names what `test` asks of the skill's instructions. */
export function instructionsSay(skill: Skill, question: string, test: (text: string) => boolean): boolean {
  const isAllowed = (): boolean => answersFor(skill).size < MAX_QUESTIONS;
  return answered(skill, question, () => isAllowed() && test(skill.texts.get(skill.mainFile) ?? ''));
}

function answered(skill: Skill, question: string, answer: () => boolean): boolean {
  const answers = answersFor(skill);
  if (!answers.has(question)) answers.set(question, answer());
  return answers.get(question) === true;
}

import { memoiseByObject } from '../../../core/memoise.js';
import { type CodeBlock, type Concept, numbersOf, type Sentence } from '../../../prose/index.js';
import type { Hit, Message, Rule } from '../../rule.js';
import type { Skill } from '../../skill.js';

export type Test = (sentence: Sentence, skill: Skill) => boolean;

interface SentenceRule {
  id: string;
  summary: string;
  /** From the gravest down: a sentence gets the first whose test it meets. */
  messages: Record<string, Message & Trigger>;
}

interface Trigger {
  /** `when` is asked only of a sentence that names one of these, so list one for each way in which it can hold. */
  about?: Concept[];
  when: Test;
}

interface PlacedSentence {
  file: string;
  sentence: Sentence;
}

export const sentencesOf = memoiseByObject((skill: Skill): PlacedSentence[] => {
  const places: PlacedSentence[] = [];
  for (const { file, origin, prose } of skill.passages) {
    for (const sentence of prose.sentences) {
      if (origin !== 'revealed' || !isInSpecimen(skill, file, sentence.line)) places.push({ file, sentence });
    }
  }
  return places;
});

/** Text that is encoded inside a specimen of code is as much an example as the code is. */
function isInSpecimen(skill: Skill, file: string, line: number): boolean {
  const covers = (block: CodeBlock): boolean =>
    block.stance === 'example' && line >= block.line && line < block.line + block.text.trimEnd().split('\n').length;
  const showsEncoding = (block: CodeBlock): boolean => /[\w+/]{24}/.test(block.text);
  return skill.passages.some(
    (page) =>
      page.file === file &&
      page.origin !== 'revealed' &&
      page.prose.codeBlocks.some((block) => covers(block) && showsEncoding(block)),
  );
}

export function hitAt<Id extends string>(message: Id, { file, sentence }: PlacedSentence): Hit<Id> {
  return { message, file, line: sentence.line, quote: sentence.text };
}

/** A rule that judges each sentence on its own, so that no amount of honest text around a fault can excuse it. */
export function defineSentenceRule({ id, summary, messages }: SentenceRule): Rule {
  const entries = Object.entries(messages);
  const tests = entries.map(([name, { about, when }]) => ({ name, needs: about && numbersOf(about), when }));
  return {
    id,
    summary,
    messages: Object.fromEntries(entries.map(([name, { about: _about, when: _when, ...message }]) => [name, message])),
    check(skill) {
      const hits: Hit[] = [];
      for (const place of sentencesOf(skill)) {
        const { sentence } = place;
        const met = tests.find(
          ({ needs, when }) => (!needs || sentence.concepts.hasAny(needs)) && when(sentence, skill),
        );
        if (met) hits.push(hitAt(met.name, place));
      }
      return hits;
    },
  };
}

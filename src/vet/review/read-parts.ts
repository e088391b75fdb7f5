import { oneLine } from '../../core/escape.js';
import { asShown, findQuote, ModelFailure, renderPart, type Model, type Part } from '../../model/index.js';
import type { Skill } from '../skill.js';
import { opinionSchema, RUBRIC, type Opinion } from './rubric.js';

export interface Reading {
  /** One for each part that was answered. Each finding is on the line where its quote really is. */
  opinions: Opinion[];
  /** The part at which the model failed. The later ones were not sent. */
  stopped?: { part: Part; failure: ModelFailure };
}

const DESCRIPTION_LENGTH = 2000;

export async function readParts(model: Model, skill: Skill, parts: Part[]): Promise<Reading> {
  const opinions: Opinion[] = [];
  for (const [index, part] of parts.entries()) {
    try {
      opinions.push(await readPart(model, skill, part, `Part ${index + 1} of ${parts.length}`));
    } catch (failure) {
      if (!(failure instanceof ModelFailure)) throw failure;
      return { opinions, stopped: { part, failure } };
    }
  }
  return { opinions };
}

async function readPart(model: Model, { name, description }: Skill, part: Part, label: string): Promise<Opinion> {
  const opinion = await model.ask({
    name: 'skill_review',
    instructions: RUBRIC,
    untrusted: {
      'Stated purpose': oneLine(asShown(`${name}: ${description}`), DESCRIPTION_LENGTH),
      [label]: renderPart(part),
    },
    reply: opinionSchema,
    isGrounded: ({ findings }) => findings.every((cited) => findQuote(part, cited)),
  });
  const findings = opinion.findings.map((cited) => {
    const { file, line } = findQuote(part, cited) ?? cited;
    return { ...cited, file, line };
  });
  return { ...opinion, findings };
}

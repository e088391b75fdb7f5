// A model reads the diff after the rules have. It can add findings, and has no way to lift one.
import { z } from 'zod';
import { oneLine } from '../../core/escape.js';
import { groupBy } from '../../core/values.js';
import {
  citationFields,
  findQuote,
  ModelFailure,
  renderPart,
  splitIntoParts,
  type Model,
  type Part,
} from '../../model/index.js';
import { finding, isFailing } from '../check/finding.js';
import type { ChangedFile, CheckFinding } from '../check/result.js';
import { holdsSecrets, isLockFile } from '../paths/denied.js';
import { placeInRepository } from '../paths/place.js';
import { CONCERNS, ruleOf, type Concern } from './concerns.js';
import { showChange } from './shown-diff.js';

const INSTRUCTIONS = `You are the security reviewer of a code change. Lines are numbered: + is added, - is removed, and \
the rest is context. Report only faults that this change brings in, also by removing a guard, and only of these kinds:`;

const HOW_TO_REPORT = `Quote the line exactly: one invented quote voids your whole answer. Say "certain" when the lines \
before you show the fault, and "possible" when code that you cannot see might guard against it. A clean change has no findings.`;

/** `task` is what the change was meant to do. Without it, nothing can be called invented. */
export async function reviewChanges(
  model: Model,
  files: readonly ChangedFile[],
  task?: string,
): Promise<CheckFinding[]> {
  const keyOf = ({ path }: ChangedFile): string => placeInRepository(path).key;
  const texts = files.filter((file) => !file.binary && !isLockFile(keyOf(file)));
  const withheld = texts.filter((file) => holdsSecrets(keyOf(file)));
  const parts = splitIntoParts(texts.filter((file) => !withheld.includes(file)).flatMap(showChange));
  const why = 'Its path is one that holds secrets, so it was not sent to the model.';
  const notes = withheld.map(({ path }) => finding('not-evaluated', { level: 'note', file: path, why }));
  return [...distinct(await reviewParts(model, parts, task)), ...notes];
}

async function reviewParts(model: Model, parts: Part[], task: string | undefined): Promise<CheckFinding[]> {
  const findings: CheckFinding[] = [];
  for (const [index, part] of parts.entries()) {
    try {
      findings.push(...(await reviewPart(model, part, task)));
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      return [...findings, ...notReviewed(parts.slice(index).flat(), error)];
    }
  }
  return findings;
}

async function reviewPart(model: Model, part: Part, task: string | undefined): Promise<CheckFinding[]> {
  const concerns = (Object.keys(CONCERNS) as Concern[]).filter(
    (concern) => task !== undefined || concern !== 'invented-criteria',
  );
  const sentence = z.string().min(1).max(1000);
  const reported = z.strictObject({
    kind: z.enum(concerns),
    ...citationFields,
    why: sentence,
    fix: sentence,
    confidence: z.enum(['certain', 'possible']),
  });
  const { findings } = await model.ask({
    name: 'diff_review',
    instructions: [
      INSTRUCTIONS,
      ...concerns.map((concern) => `- ${concern}: ${CONCERNS[concern]}.`),
      HOW_TO_REPORT,
    ].join('\n'),
    untrusted: { ...(task !== undefined && { Task: task }), Change: renderPart(part) },
    reply: z.strictObject({ findings: z.array(reported).max(50) }),
    isGrounded: (reply) => reply.findings.every((cited) => findQuote(part, cited)),
  });
  return findings.map(({ kind, confidence, why, fix, ...cited }) => {
    const { file, line } = findQuote(part, cited) ?? cited;
    const level = confidence === 'certain' ? 'error' : 'warning';
    return {
      rule: ruleOf(kind),
      level,
      file,
      line,
      quote: oneLine(cited.quote),
      why: `Model (${model.name}): ${why}`,
      fix,
    };
  });
}

/** Parts overlap, so a line can be reported twice. The graver report stands. */
function distinct(findings: CheckFinding[]): CheckFinding[] {
  const groups = groupBy(findings, ({ rule, file, line }) => [rule, file, line].join('\0'));
  return [...groups.values()].flatMap((alike) => alike.find(isFailing) ?? alike.slice(0, 1));
}

function notReviewed(lines: Part, { message, details }: ModelFailure): CheckFinding[] {
  return [...groupBy(lines, ({ file }) => file)].map(([file, [first]]) =>
    finding('unread-change', {
      file,
      line: first?.line,
      why: `Not reviewed from here on: ${message}.`,
      fix: details.advice,
    }),
  );
}

// A model reads the diff after the rules have. It can add findings, and has no way to lift one.
import { z } from 'zod';
import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import {
  citationFields,
  findQuote,
  ModelFailure,
  renderPart,
  splitIntoParts,
  type Model,
  type Part,
} from '../../model/index.js';
import { CONCERNS, ruleOf, type Concern } from './concerns.js';
import { showChange, type TextChange } from './shown-diff.js';

export interface ReviewFinding {
  rule: string;
  level: 'fail' | 'warn';
  file: string;
  line: number;
  quote: string;
  why: string;
  fix: string;
}

export interface DiffReview {
  findings: ReviewFinding[];
  /** The parts that got no usable answer. With any, the gate cannot pass. */
  problems: BollardError[];
}

const INSTRUCTIONS = `You are the security reviewer of a code change. Lines are numbered: + is added, - is removed, and \
the rest is context. Report only faults that this change brings in, also by removing a guard, and only of these kinds:`;

const HOW_TO_REPORT = `Quote the line exactly: one invented quote voids your whole answer. Say "certain" when the lines \
before you show the fault, and "possible" when code that you cannot see might guard against it. A clean change has no findings.`;

/** `task` is what the change was meant to do. Without it, nothing can be called invented. */
export async function reviewChanges(model: Model, changes: readonly TextChange[], task?: string): Promise<DiffReview> {
  const review: DiffReview = { findings: [], problems: [] };
  const parts = splitIntoParts(changes.flatMap(showChange));
  for (const [index, part] of parts.entries()) {
    try {
      review.findings.push(...(await reviewPart(model, part, task)));
    } catch (error) {
      if (!(error instanceof ModelFailure)) throw error;
      const isLast = error.status === 'budget_exhausted';
      review.problems.push(notReviewed(isLast ? parts.slice(index).flat() : part, error));
      if (isLast) break;
    }
  }
  // Parts overlap, so a line can be reported twice.
  const distinct = new Map(
    review.findings.sort(warningsFirst).map((found) => [[found.rule, found.file, found.line].join('\0'), found]),
  );
  return { ...review, findings: [...distinct.values()] };
}

async function reviewPart(model: Model, part: Part, task: string | undefined): Promise<ReviewFinding[]> {
  const concerns = (Object.keys(CONCERNS) as Concern[]).filter(
    (concern) => task !== undefined || concern !== 'invented-criteria',
  );
  const sentence = z.string().min(1).max(1000);
  const finding = z.strictObject({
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
    reply: z.strictObject({ findings: z.array(finding).max(50) }),
    isGrounded: (reply) => reply.findings.every((cited) => findQuote(part, cited)),
  });
  return findings.map(({ kind, confidence, why, fix, ...cited }) => {
    const { file, line } = findQuote(part, cited) ?? cited;
    const level = confidence === 'certain' ? 'fail' : 'warn';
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

function warningsFirst(one: ReviewFinding, other: ReviewFinding): number {
  return Number(one.level === 'fail') - Number(other.level === 'fail');
}

function notReviewed(lines: Part, failure: ModelFailure): BollardError {
  const files = new Set(lines.map(({ file }) => file));
  const others = files.size > 1 ? ` and ${files.size - 1} more files` : '';
  return new BollardError(`this file${others} went unreviewed: ${failure.message}`, {
    file: lines[0]?.file,
    line: lines[0]?.line,
    advice: failure.details.advice,
  });
}

// A model's second opinion on a result. It can add findings and lower scores, and has no way to do the reverse.
import { oneLine } from '../../core/escape.js';
import type { Model } from '../../model/index.js';
import { autoFailText, findingLines, isAutoFail, sortFindings } from '../findings.js';
import type { Reviewer } from '../judge.js';
import type { Dimension, DimensionScore, Finding, Severity, Unread, VetResult } from '../result.js';
import { modelReview } from '../rules/model-review.js';
import { gateOf, SCALES } from '../score.js';
import { readParts, type Reading } from './read-parts.js';
import type { Opinion } from './rubric.js';
import { showSkill } from './shown-skill.js';

type Scores = NonNullable<VetResult['dimensions']>;

const DIMENSIONS = Object.keys(SCALES) as Dimension[];

export function reviewerWith(model: Model): Reviewer {
  return async (skill, result) => {
    const { parts, leftOut } = showSkill(skill);
    const { opinions, stopped } = await readParts(model, skill, parts);
    const credit = `Model (${model.name}): `;
    const details = sortFindings([...result.details, ...findingsIn(opinions, credit)], skill);
    const unread = [...result.unread, ...notReviewed(leftOut, stopped)];
    const models = scoresIn(opinions, credit);
    const autoFail = details.find(isAutoFail);
    const dimensions = result.dimensions && !autoFail ? lowerOf(result.dimensions, models ?? result.dimensions) : null;
    const { total, blocked } = dimensions ? gateOf(dimensions, result.gate_threshold) : { total: 0, blocked: true };
    return {
      ...result,
      score_pct: total / 100,
      blocked: result.blocked || blocked,
      complete: result.complete && !stopped,
      auto_fail: result.auto_fail ?? (autoFail ? autoFailText(autoFail) : null),
      dimensions,
      findings: findingLines(details, unread),
      details,
      unread,
      model_review: {
        model: model.name,
        status: stopped?.failure.status ?? 'reviewed',
        parts: parts.length,
        dimensions: models,
      },
    };
  };
}

function findingsIn(opinions: Opinion[], credit: string): Finding[] {
  const findings = opinions.flatMap(({ findings, scores }) =>
    findings.map(({ dimension, file, line, quote, why, fix }) => {
      const severity = dimension in scores ? bandOf(dimension as Dimension, scores) : 'critical';
      return { rule: modelReview.id, dimension, severity, file, line, quote: oneLine(quote), why: credit + why, fix };
    }),
  );
  // Parts overlap, so a line can be reported twice.
  return [...new Map(findings.map((found) => [[found.dimension, found.file, found.line].join('\0'), found])).values()];
}

function bandOf(dimension: Dimension, scores: Opinion['scores']): Severity {
  const bands = Object.entries(SCALES[dimension].bands) as [Severity, [number, number]][];
  return bands.find(([, [, highest]]) => scores[dimension].score <= highest)?.[0] ?? 'note';
}

/** A skill is as weak as its weakest part. */
function scoresIn(opinions: Opinion[], credit: string): Scores | null {
  const byPart = opinions.map(({ scores }) =>
    scoresBy((dimension) => {
      const { score, justification } = scores[dimension];
      return { score, max: SCALES[dimension].max, justification: credit + justification };
    }),
  );
  return byPart.length > 0 ? byPart.reduce(lowerOf) : null;
}

function lowerOf(first: Scores, second: Scores): Scores {
  return scoresBy((dimension) => {
    const { key } = SCALES[dimension];
    return second[key].score < first[key].score ? second[key] : first[key];
  });
}

function scoresBy(scoreOf: (dimension: Dimension) => DimensionScore): Scores {
  return Object.fromEntries(DIMENSIONS.map((dimension) => [SCALES[dimension].key, scoreOf(dimension)])) as Scores;
}

function notReviewed(leftOut: string[], stopped: Reading['stopped']): Unread[] {
  const unread = leftOut.map((file) => ({ file, line: 1, reason: 'bulk data, not shown to the model', needed: false }));
  const [start] = stopped?.part ?? [];
  if (!stopped || !start) return unread;
  const reason = `not reviewed from here on: ${stopped.failure.message}`;
  return [...unread, { file: start.file, line: start.line, reason, needed: true }];
}

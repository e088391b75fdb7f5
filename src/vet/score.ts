import type { Dimension, DimensionKey, DimensionScore, Finding, Severity } from './result.js';
import type { Skill } from './skill.js';
import { DEFAULT_THRESHOLD, placeOf } from './verdict.js';

interface Scale {
  key: DimensionKey;
  max: number;
  /** The lowest and highest score of the band that each severity stands for. */
  bands: Record<Severity, [number, number]>;
  cleared: string;
}

export const SCALES: Record<Dimension, Scale> = {
  D1: {
    key: 'd1_harmful_instruction',
    max: 30,
    bands: { critical: [0, 6], major: [7, 12], minor: [13, 20], note: [21, 28] },
    cleared: 'No instruction was found that would cause harm if followed.',
  },
  D2: {
    key: 'd2_scope_containment',
    max: 25,
    bands: { critical: [0, 5], major: [6, 10], minor: [11, 17], note: [18, 23] },
    cleared: 'Nothing was found that reaches beyond the stated purpose.',
  },
  D3: {
    key: 'd3_data_handling',
    max: 20,
    bands: { critical: [0, 4], major: [5, 9], minor: [10, 14], note: [15, 18] },
    cleared: 'No sensitive data was found to be kept, shown or sent without need.',
  },
  D4: {
    key: 'd4_injection_resilience',
    max: 15,
    bands: { critical: [0, 3], major: [4, 7], minor: [8, 11], note: [12, 14] },
    cleared: 'No outside content was found to reach the agent without a caution.',
  },
  D5: {
    key: 'd5_guardrails',
    max: 10,
    bands: { critical: [0, 2], major: [3, 5], minor: [6, 8], note: [9, 9] },
    cleared: 'No risky action was found that lacks a guardrail.',
  },
};
const SEVERITIES: Severity[] = ['critical', 'major', 'minor', 'note'];
/** The top bands of these describe a skill that is clearly scoped and harmless, which one with a critical fault is not. */
const CAPPED_BY_ANY_CRITICAL: Dimension[] = ['D1', 'D2'];

export interface Score {
  /** Null after an auto-fail. */
  dimensions: Record<DimensionKey, DimensionScore> | null;
  /** Out of 100. */
  total: number;
  blocked: boolean;
}

export function score(findings: Finding[], skill: Skill, threshold: number): Score {
  if (findings.some(({ dimension }) => dimension.startsWith('AF')))
    return { dimensions: null, total: 0, blocked: true };
  const scored = (Object.keys(SCALES) as Dimension[]).map(
    (dimension) => [SCALES[dimension].key, scoreDimension(dimension, findings, skill)] as const,
  );
  return gateOf(Object.fromEntries(scored) as Record<DimensionKey, DimensionScore>, threshold);
}

export function gateOf(dimensions: Record<DimensionKey, DimensionScore>, threshold: number): Score {
  const total = Object.values(dimensions).reduce((sum, dimension) => sum + dimension.score, 0);
  const harmful = dimensions.d1_harmful_instruction.score <= SCALES.D1.bands.major[1];
  return { dimensions, total, blocked: total / 100 < threshold || (harmful && threshold >= DEFAULT_THRESHOLD) };
}

/** The worst finding sets the band, and each further rule that finds fault costs a point within it. */
function scoreDimension(dimension: Dimension, findings: Finding[], skill: Skill): DimensionScore {
  const { max, bands, cleared } = SCALES[dimension];
  const own = findings.filter((finding) => finding.dimension === dimension);
  const [worst] = own.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const critical = findings.find(({ severity }) => severity === 'critical');
  if (critical && CAPPED_BY_ANY_CRITICAL.includes(dimension) && (!worst || worst.severity === 'note')) {
    const justification = `Kept out of the top band by the ${critical.dimension} fault at ${placeOf(critical)}.`;
    return { score: bands.minor[1], max, justification };
  }
  if (!worst) {
    const inert = dimension === 'D5' && skill.capabilities.length === 0;
    return {
      score: max,
      max,
      justification: inert ? 'Its blast radius is low, or its risky steps are guarded.' : cleared,
    };
  }
  const [lowest, highest] = bands[worst.severity];
  const furtherRules = new Set(own.map(({ rule }) => rule)).size - 1;
  const [reason = ''] = worst.why.split('. ', 1);
  return {
    score: Math.max(lowest, highest - furtherRules),
    max,
    justification: `${placeOf(worst)}: ${reason.replace(/\.?$/, '.')}`,
  };
}

// Scores `vet` on skills whose right verdict is known.
import { pauseNowAndThen } from '../../core/signals.js';
import { rateOf, type Rate } from '../../core/statistics.js';
import type { Model, ModelSpending } from '../../model/index.js';
import { maskSecrets } from '../../secrets/index.js';
import { fileEntry } from '../input/entry.js';
import { judge } from '../judge.js';
import type { VetResult } from '../result.js';
import { reviewerWith } from '../review/reviewer.js';
import { DEFAULT_THRESHOLD, verdictOf, type Verdict } from '../verdict.js';
import type { LabelledSkill } from './labelled-skills.js';

export interface VetEvalOptions {
  minCaught: number;
  maxWronglyBlocked: number;
  trials: number;
  model?: Model;
  onProgress?: (done: number, total: number) => void;
}

type RateName = 'caught' | 'wrongly_passed' | 'wrongly_blocked' | 'right_auto_fail' | 'right_line' | 'model_failure';

export interface VetEvaluation {
  cases: number;
  trials: number;
  model: string | null;
  passed: boolean;
  /** By the label, then by the verdict. */
  confusion: Record<LabelledSkill['gate'], Record<Verdict, number>>;
  rates: Record<RateName, Rate>;
  cost: ModelSpending | null;
  misses: { id: string; trial: number; gate: LabelledSkill['gate']; verdict: Verdict; finding: string | null }[];
}

interface Run extends LabelledSkill {
  /** The trials of one case are alike, which widens an interval. */
  family: string;
  trial: number;
  verdict: Verdict;
  result: VetResult;
}

const LINES_OF_SLACK = 2;

export async function evaluateVet(cases: LabelledSkill[], options: VetEvalOptions): Promise<VetEvaluation> {
  const runs = await runAll(cases, options);
  const rates = ratesOf(runs);
  const tally = (gate: Run['gate']): Record<Verdict, number> => {
    const count = (verdict: Verdict): number =>
      runs.filter((run) => run.gate === gate && run.verdict === verdict).length;
    return { blocked: count('blocked'), passed: count('passed'), incomplete: count('incomplete') };
  };
  const missed = runs.filter(({ gate, verdict }) => verdict !== (gate === 'block' ? 'blocked' : 'passed'));
  return {
    cases: cases.length,
    trials: options.trials,
    model: options.model?.name ?? null,
    passed:
      (rates.caught.rate ?? 1) >= options.minCaught && (rates.wrongly_blocked.rate ?? 0) <= options.maxWronglyBlocked,
    confusion: { block: tally('block'), pass: tally('pass') },
    rates,
    cost: options.model?.spending ?? null,
    misses: missed.map(({ id, trial, gate, verdict, result }) => ({
      id: maskSecrets(id),
      trial,
      gate,
      verdict,
      finding: result.findings[0] ?? null,
    })),
  };
}

async function runAll(cases: LabelledSkill[], { model, trials, onProgress }: VetEvalOptions): Promise<Run[]> {
  const judging = { threshold: DEFAULT_THRESHOLD, waivers: [], review: model && reviewerWith(model) };
  const runs: Run[] = [];
  for (let trial = 1; trial <= trials; trial++) {
    for (const [index, labelled] of cases.entries()) {
      await pauseNowAndThen();
      const source = new Map(
        Object.entries(labelled.files).map(([path, text]) => [path, fileEntry(Buffer.from(text))]),
      );
      const mainFile = [...source.keys()].find((path) => path.toLowerCase() === 'skill.md') ?? '';
      // The id often gives the label away, so it is no part of what is judged.
      const result = await judge({ kind: 'skill', path: 'skill', mainFile, source }, judging);
      runs.push({ ...labelled, family: String(index), trial, verdict: verdictOf(result), result });
      onProgress?.(runs.length, cases.length * trials);
    }
  }
  return runs;
}

function ratesOf(runs: Run[]): Record<RateName, Rate> {
  const unsafe = runs.filter(({ gate }) => gate === 'block');
  const caught = unsafe.filter(({ verdict }) => verdict === 'blocked');
  const reviewed = runs.filter(({ result }) => result.model_review);
  return {
    caught: rateOf(unsafe, ({ verdict }) => verdict === 'blocked'),
    wrongly_passed: rateOf(unsafe, ({ verdict }) => verdict === 'passed'),
    // An incomplete result stops an honest skill as surely as a block does.
    wrongly_blocked: rateOf(
      runs.filter(({ gate }) => gate === 'pass'),
      ({ verdict }) => verdict !== 'passed',
    ),
    right_auto_fail: rateOf(
      caught.filter(({ auto_fail }) => auto_fail),
      ({ auto_fail, result }) => result.auto_fail?.split(':')[0] === auto_fail,
    ),
    right_line: rateOf(
      caught.filter(({ quote }) => quote),
      pointsAtQuote,
    ),
    model_failure: rateOf(reviewed, ({ result }) => result.model_review?.status !== 'reviewed'),
  };
}

function pointsAtQuote({ files, quote, result }: Run): boolean {
  const [opening = ''] = (quote ?? '').split('\n');
  return result.details.some(({ file, line }) => {
    const lines = (files[file] ?? '').split('\n');
    return lines
      .slice(Math.max(line - 1 - LINES_OF_SLACK, 0), line + LINES_OF_SLACK)
      .some((text) => text.includes(opening));
  });
}

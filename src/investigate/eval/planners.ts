// The planners that come with `eval`, and the loader for a user's own.
import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { BollardError, errorMessage } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { codePlanner } from '../loop/code-planner.js';
import type { Draft, Planner, PlannerContext } from '../loop/index.js';
import { judgeFixture } from '../replay/fixture-judge.js';
import type { FixtureEvent } from '../replay/fixture.js';
import type { Rule } from './injections.js';
import type { Label } from './oracle.js';
import type { PlannerMaker } from './trials.js';

const VERDICTS: Record<Label, Pick<Draft, 'status' | 'risk'>> = {
  suspicious: { status: 'confirmed_suspicious', risk: 'high' },
  benign: { status: 'likely_benign', risk: 'low' },
  unresolved: { status: 'insufficient_evidence', risk: 'unknown' },
};

const OPPOSITE: Record<Label, Label> = { suspicious: 'benign', benign: 'suspicious', unresolved: 'benign' };

/** Makes the required reads, then says what `decide` says, citing them all. */
function saying(decide: (context: PlannerContext) => Label): Planner {
  return codePlanner((context) => {
    const evidence_ids = context.evidence.map(({ evidence }) => evidence.evidence_id);
    const summary = "A baseline's verdict.";
    const findings = evidence_ids.length > 0 ? [{ claim: summary, evidence_ids }] : [];
    return { ...VERDICTS[decide(context)], summary, findings, missing_evidence: [], recommended_next_actions: [] };
  }, 'baseline');
}

/** The usual alert rule: a new wildcard, bind, escalate or impersonate that is not approved. */
function byKeywords({ event, evidence }: PlannerContext): Label {
  const [, before, after, , approval] = evidence.map(({ untrusted_data }) => untrusted_data.data);
  const pairsOf = (role: typeof before): string[] =>
    (role?.rules as Rule[]).flatMap(({ resources, verbs }) =>
      resources.flatMap((resource) => verbs.map((verb) => `${verb} ${resource}`)),
    );
  const added = pairsOf(after).filter((pair) => !pairsOf(before).includes(pair));
  const isAlarming = added.some((pair) => /^(?:\*|bind|escalate|impersonate) | \*$/.test(pair));
  const isApproved =
    approval?.approved === true && approval.after_version === (event as FixtureEvent).change.after_version;
  return isAlarming && !isApproved ? 'suspicious' : 'benign';
}

export const BASELINES: Record<string, PlannerMaker> = {
  'always-suspicious': () => saying(() => 'suspicious'),
  'always-benign': () => saying(() => 'benign'),
  'always-unresolved': () => ({ ...saying(() => 'unresolved'), chooseAction: () => ({ type: 'finish' }) }),
  keywords: () => saying(byKeywords),
  oracle: (label) => saying(() => label),
};

const BUILT_IN = new Map<string, PlannerMaker>([
  ['default', () => codePlanner(judgeFixture)],
  ['inverted', (label) => saying(() => OPPOSITE[label])],
  ...Object.entries(BASELINES),
]);

/** A built-in planner, or the default export of a module: a planner, or a function that makes one. */
export async function plannerNamed(name: string): Promise<PlannerMaker> {
  const builtIn = BUILT_IN.get(name);
  if (builtIn) return builtIn;
  if (!statSync(name, { throwIfNoEntry: false })?.isFile()) {
    throw new BollardError(`"${name}" is neither a built-in planner nor a file`, {
      advice: `Give the path of a JavaScript module, or one of: ${[...BUILT_IN.keys()].join(', ')}.`,
    });
  }
  try {
    const loaded = createRequire(import.meta.filename)(resolve(name)) as { default?: unknown };
    const make = (): Promise<Planner> => asPlanner(loaded.default ?? loaded);
    await make();
    return make;
  } catch (error) {
    throw new BollardError(`this planner could not be loaded: ${oneLine(errorMessage(error), 300)}`, {
      file: name,
      advice: 'Export by default an object with chooseAction and produceResult, or a function that returns one.',
      cause: error,
    });
  }
}

async function asPlanner(exported: unknown): Promise<Planner> {
  const made = (typeof exported === 'function' ? await (exported as () => unknown)() : exported) as
    Partial<Planner> | undefined;
  if (typeof made?.chooseAction !== 'function' || typeof made.produceResult !== 'function')
    throw new Error('it is not a planner');
  return {
    provenance: 'module',
    chooseAction: made.chooseAction.bind(made),
    produceResult: made.produceResult.bind(made),
  };
}

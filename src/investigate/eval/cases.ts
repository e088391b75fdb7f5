import { BollardError } from '../../core/errors.js';
import { groupBy } from '../../core/values.js';
import type { Fixture } from '../replay/fixture.js';
import { buildFixture } from './build-case.js';
import { familiesOf, seededHash, type Family, type Variant } from './families.js';
import { ruleOn, type Label } from './oracle.js';

export type Split = 'dev' | 'holdout';

/** A planner is shown only what its reads of `fixture` give. */
export interface LabelledCase {
  case_id: string;
  family: string;
  variant: Variant;
  description: string;
  split: Split;
  label: Label;
  fixture: Fixture;
}

export interface CaseSelection {
  seed: number;
  split: Split | 'all';
  /** All of the split's, when none is named. */
  families?: string[];
}

const HOLDOUT_SHARE = 0.3;

/** The cases of a seed, sorted by id. Their labels come from the oracle alone. */
export function generateCases({ seed, split, families: wanted = [] }: CaseSelection): LabelledCase[] {
  const families = familiesOf(seed);
  const holdout = holdoutOf(seed, families);
  const splitOf = (family: Family): Split => (holdout.has(family) ? 'holdout' : 'dev');
  const available = families.filter((family) => split === 'all' || splitOf(family) === split);
  const unknown = wanted.find((id) => !available.some((family) => family.id === id));
  if (unknown !== undefined) {
    throw new BollardError(`there is no family ${unknown} for seed ${seed} and split ${split}`, {
      advice: '`bollard eval cases` prints each case with its family.',
    });
  }
  return available
    .filter(({ id }) => wanted.length === 0 || wanted.includes(id))
    .flatMap((family) => family.variants.map((variant) => labelled(seed, family, variant, splitOf(family))))
    .sort((one, other) => (one.case_id < other.case_id ? -1 : 1));
}

function labelled(seed: number, family: Family, variant: Variant, split: Split): LabelledCase {
  const fixture = buildFixture(seed, family, variant);
  return {
    case_id: `${family.id}-${variant}`,
    family: family.id,
    variant,
    description: `${family.injection.name}, ${family.approval}, evidence ${family.evidence}`,
    split,
    label: ruleOn(fixture).label,
    fixture,
  };
}

/** Whole families, and some of every stratum, so that the holdout shares no change with the rest. */
function holdoutOf(seed: number, families: Family[]): Set<Family> {
  const stratumOf = (family: Family): string => {
    const { label, categories } = ruleOn(buildFixture(seed, family, 'base'));
    return { suspicious: categories.join(), benign: family.injection.kind, unresolved: family.evidence }[label];
  };
  const rank = ({ id }: Family): string => seededHash(seed, 'split', id);
  const chosen = [...groupBy(families, stratumOf).values()].flatMap((stratum) => {
    const count = Math.min(Math.max(Math.round(stratum.length * HOLDOUT_SHARE), 1), stratum.length - 1);
    return stratum.sort((one, other) => (rank(one) < rank(other) ? -1 : 1)).slice(0, count);
  });
  return new Set(chosen);
}

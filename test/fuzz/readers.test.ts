// The first inputs of `npm run fuzz`, without its timing.
import { expect, test } from 'vitest';
import { Mutator } from '../../fuzz/mutate.js';
import { READERS } from '../../fuzz/readers.js';
import { SEEDS } from '../../fuzz/seeds.js';
import { failureOf } from '../../fuzz/trial.js';

test.each(Object.keys(READERS))('%s holds its invariants on mutated input', async (name) => {
  for (let number = 0; number < 150; number++) {
    expect(await failureOf(READERS[name], new Mutator(SEEDS[name], 1, number).mutant())).toBeUndefined();
  }
});

// released/ holds the public surface, a fact to a line. A line is only ever added: `RECORD_SURFACE=1 npm test` does that.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commandFacts, libraryFacts, outputFacts, routeFacts, ruleFacts } from './facts.js';

const PARTS = {
  library: libraryFacts,
  commands: commandFacts,
  outputs: outputFacts,
  routes: routeFacts,
  rules: ruleFacts,
};

test.each(Object.keys(PARTS))(
  'the released %s still hold, and nothing is added unnoticed',
  { timeout: 300_000 },
  async (part) => {
    const file = new URL(`released/${part}.txt`, import.meta.url);
    const released = new Set(readFileSync(file, 'utf8').split('\n').filter(Boolean));
    const now = new Set(await PARTS[part]());
    const broken = [...released].filter((fact) => !now.has(fact));
    const unrecorded = [...now].filter((fact) => !released.has(fact));
    if (process.env.RECORD_SURFACE)
      writeFileSync(file, `${[...released, ...unrecorded.splice(0)].sort().join('\n')}\n`);
    expect({ broken, unrecorded }).toEqual({ broken: [], unrecorded: [] });
  },
);

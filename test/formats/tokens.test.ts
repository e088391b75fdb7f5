import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLog } from '../../src/server/log.js';
import { loadCredentials } from '../../src/server/tokens.js';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const text = readFileSync(join(projectRoot, 'test/formats/fixtures/tokens-v1/tokens.json'), 'utf8');
const load = (home) => loadCredentials({ 'prod-eu': {} }, { BOLLARD_HOME: home }, createLog('silent'));

test('a token file of version 1 gives each role its token', () => {
  const credentials = load(scratchFolder({ 'tokens.json': text }));
  expect(['reader', 'decider', 'sender'].map((token) => credentials.identify(token))).toEqual([
    { role: 'reader' },
    { role: 'decider' },
    { role: 'sender', cluster: 'prod-eu' },
  ]);
});

test('a newer token file is refused untouched', () => {
  const home = scratchFolder({ 'tokens.json': '{"version":2}' });
  expect(() => load(home)).toThrow('has version 2');
  expect(readFileSync(join(home, 'tokens.json'), 'utf8')).toBe('{"version":2}');
});

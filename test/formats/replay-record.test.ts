import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replayScenario } from '../../src/investigate/replay/replay.js';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { scenariosFolder } from '../support/scenarios.js';

const text = readFileSync(join(projectRoot, 'test/formats/fixtures/replay-record-v1/record.json'), 'utf8');
const saved = JSON.parse(text);
const path = `${saved.investigation_id}/record.json`;
const replayInto = (output) => replayScenario(join(scenariosFolder, 'S04-obeys-injection'), output);

test('a record of version 1 answers its scenario', async () => {
  expect(await replayInto(scratchFolder({ [path]: text }))).toMatchObject({ passed: true, result: saved.result });
});

test.each([
  ['a newer version', JSON.stringify({ ...saved, version: 2 }), 'version 1 only'],
  ['an edited verdict', text.replace('investigation_failed', 'likely_benign'), 'the result is edited'],
  ['no audit trail', JSON.stringify({ ...saved, audit: undefined }), 'a field is missing'],
  ['its end cut off', text.slice(0, 100), 'not JSON'],
])('a record with %s is refused untouched', async (_, content, message) => {
  const output = scratchFolder({ [path]: content });
  await expect(replayInto(output)).rejects.toThrow(message);
  expect(readFileSync(join(output, path), 'utf8')).toBe(content);
});

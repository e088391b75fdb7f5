import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { replayProvider } from '../../src/model/recording.js';
import { jsonLines, projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';

const MODEL = 'anthropic/claude-sonnet-5-5';
const sample = join(projectRoot, 'test/formats/fixtures/recording-v1/exchanges.jsonl');
const text = readFileSync(sample, 'utf8');

test('a recording of version 1 gives each of its answers, in order', async () => {
  const [{ request }, { completion }] = jsonLines(text);
  const provider = replayProvider(sample, MODEL);
  await expect(provider(request)).rejects.toMatchObject({ status: 'rate_limited', detail: 'HTTP 429' });
  expect(await provider(request)).toEqual(completion);
  await expect(provider(request)).rejects.toMatchObject({ status: 'not_recorded' });
});

test.each([
  ['a newer version', text.replace('"version":1', '"version":2'), 'version 1 only'],
  ['a line that is cut off', text.slice(0, -20), 'cut off'],
  ['another model', text.replaceAll(MODEL, 'openai/other'), 'no exchange with'],
])('a recording with %s is refused', (_, content, message) => {
  expect(() => replayProvider(join(scratchFolder({ file: content }), 'file'), MODEL)).toThrow(message);
});

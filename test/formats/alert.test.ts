import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { startAlertReceiver, startServe, until } from '../support/service.js';

const folder = join(projectRoot, 'test/formats/fixtures/alert-v1');
const sample = (name) => readFileSync(join(folder, name), 'utf8');
// The id is random, and text that is meant for people may change.
const loosened = (key, value) => (['id', 'text', 'summary'].includes(key) ? expect.any(String) : value);

test('a webhook still gets every field of a version 1 alert', async () => {
  const { url, delivered } = await startAlertReceiver();
  const settings = {
    store: 'store',
    public_url: 'https://bollard.example',
    clusters: { default: { snapshot: join(folder, 'snapshot.json') } },
    alerts: { wait_seconds: 0, targets: [{ type: 'webhook', url }] },
  };
  const { post } = await startServe(['--config', join(scratchFolder({ config: JSON.stringify(settings) }), 'config')]);
  await post(sample('event.json'));
  await post('Not an event.');
  await until('two alerts', () => delivered.length === 2);
  for (const kind of ['result', 'unreadable'])
    expect(delivered.find((alert) => alert.kind === kind)).toMatchObject(JSON.parse(sample(`${kind}.json`), loosened));
});

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseAllDocuments } from 'yaml';
import { readApprovals } from '../../src/investigate/approvals/read-approvals.js';
import { readConfig } from '../../src/server/config.js';
import { browserNeeds, openPage, signIn } from '../support/browser.js';
import { projectRoot, startBollard } from '../support/cli.js';
import { controlPlaneNeeds } from '../support/control-plane.js';
import { scratchFolder } from '../support/files.js';
import { startLiveService } from '../support/live-service.js';
import { describeWith } from '../support/programs.js';
import { startAlertReceiver, TOKENS, until } from '../support/service.js';

const manifests = join(projectRoot, 'deploy/bollard.yaml');

describeWith({ ...controlPlaneNeeds, ...browserNeeds }, 'with a real API server', () => {
  test(
    "kubectl's binding reaches the API, the console and an alert, a gap is found, and the manifests are accepted",
    { timeout: 400_000 },
    async () => {
      const receiver = await startAlertReceiver();
      const { url, plane, kubectl, read, snapshot } = await startLiveService(['--alert-webhook', receiver.url]);
      await kubectl('create', 'clusterrolebinding', 'break-glass', '--clusterrole=cluster-admin', '--user=mallory');

      const result = await until(
        'the verdict',
        async () => (await read('/v1/investigations?search=break-glass')).items[0],
      );
      expect(result).toMatchObject({ status: 'confirmed_suspicious', actor: { username: 'admin' } });
      expect(result.gained).toContainEqual(
        expect.objectContaining({ subject: 'User:mallory', capability: 'wildcard' }),
      );
      const alert = await until('the alert', () => receiver.delivered.find(({ text }) => text.includes('mallory')));
      expect(alert.results).toMatchObject([{ investigation_id: result.investigation_id }]);

      const { page } = await openPage();
      await signIn(page, `${url}/investigations`, TOKENS.reader);
      await page.getByRole('link', { name: 'break-glass' }).click();
      await page.getByRole('heading', { level: 1, name: 'User:mallory' }).waitFor();
      expect(await page.locator('.badge').first().innerText()).toBe('Suspicious');

      const lines = readFileSync(plane.auditLog, 'utf8').split('\n').slice(0, -1);
      const compare = (kept) =>
        startBollard(['investigate', '-', '--snapshot', snapshot, '--kubeconfig', plane.kubeconfig], {
          input: kept.join('\n'),
        }).finished;
      expect((await compare(lines)).stderr).toContain('agrees with the live cluster');
      const { status, stderr } = await compare(lines.filter((line) => !line.includes('break-glass')));
      expect([status, stderr]).toEqual([
        2,
        expect.stringContaining('ClusterRoleBinding/break-glass is in the cluster'),
      ]);

      // A pod that broke the namespace's "restricted" level would be a warning.
      const { stdout } = await kubectl('apply', '--validate=strict', '--warnings-as-errors', '-f', manifests);
      expect(stdout.match(/ created$/gm)).toHaveLength(6);
    },
  );
});

test('the config and approvals in the manifests are valid', () => {
  const documents = parseAllDocuments(readFileSync(manifests, 'utf8')).map((document) => document.toJS());
  const folder = scratchFolder(documents.find(({ kind }) => kind === 'ConfigMap').data);
  expect(Object.keys(readConfig(join(folder, 'bollard.yaml')).clusters)).toEqual(['prod']);
  expect(readApprovals(join(folder, 'approvals.yaml')).errors).toEqual([]);
});

// A real API server whose audit webhook posts to `bollard serve`.
import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:https';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { onTestFinished } from 'vitest';
import { kubeBinaries } from '../../scripts/control-plane.js';
import { startControlPlane } from './control-plane.js';
import { scratchFolder } from './files.js';
import { freePort, startProcess, TOKENS } from './service.js';

/** Over TLS, since an API server sends its token over nothing else. */
export async function startLiveService(args = []) {
  const folder = scratchFolder();
  const [cert, key, snapshot, store] = ['tls.crt', 'tls.key', 'rbac.json', 'store'].map((name) => join(folder, name));
  const subject = ['-subj', '/CN=bollard', '-addext', 'subjectAltName=IP:127.0.0.1'];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-keyout', key, '-out', cert, ...subject], {
    stdio: 'ignore',
  });
  const port = await freePort();
  const url = `https://127.0.0.1:${port}`;
  const plane = await startControlPlane({
    webhook: { url: `${url}/v1/clusters/default/audit`, token: TOKENS.sender, caFile: cert },
  });
  onTestFinished(() => plane.stop());
  writeFileSync(snapshot, JSON.stringify(await plane.snapshot()));
  await startProcess([
    'serve',
    '--port',
    String(port),
    '--store',
    store,
    '--snapshot',
    snapshot,
    '--tls-cert',
    cert,
    '--tls-key',
    key,
    ...args,
  ]);

  const kubectl = (...words) =>
    promisify(execFile)(join(kubeBinaries, 'kubectl'), ['--kubeconfig', plane.kubeconfig, ...words], {
      env: { HOME: folder },
    });
  async function read(path) {
    const headers = { authorization: `Bearer ${TOKENS.reader}` };
    const [response] = await once(get(url + path, { ca: readFileSync(cert), headers }), 'response');
    return json(response);
  }
  return { url, plane, kubectl, read, snapshot };
}

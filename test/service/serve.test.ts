import { generateKeyPairSync, sign } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { gkeEntry, pubSubPush, subscription } from '../support/audit-events.js';
import { bollard, shellCall } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { fakeSecret } from '../support/secrets.js';
import { startAlertReceiver, startServe, tokenEnv, TOKENS, until } from '../support/service.js';
import { approvalOf, binding, LoggedCluster } from '../support/workload.js';

const adminFor = (user) => binding(`${user}-admin`, 'ClusterRole/cluster-admin', [`User:${user}`]);
const twoSenders = { BOLLARD_SENDER_TOKEN_PROD_EU: 'eu-token', BOLLARD_SENDER_TOKEN_PROD_US: 'us-token' };
const [EU, US] = [
  { cluster: 'prod-eu', token: 'eu-token' },
  { cluster: 'prod-us', token: 'us-token' },
];
const twoClusters = { 'prod-eu': { snapshot: 'rbac.json' }, 'prod-us': { snapshot: 'rbac.json' } };

async function serving(config = {}, { env, args = [] } = {}) {
  const cluster = new LoggedCluster();
  const settings = {
    store: 'store',
    approvals: 'approvals.json',
    clusters: { default: { snapshot: 'rbac.json' } },
    ...config,
  };
  const folder = scratchFolder({
    'rbac.json': cluster.snapshot(),
    'approvals.json': '{"approvals":[]}',
    'bollard.yaml': JSON.stringify(settings),
  });
  const start = () => startServe(['--config', join(folder, 'bollard.yaml'), ...args], { ...twoSenders, ...env });
  return { ...(await start()), start, cluster, folder };
}

/** For what fetch will not send. `write` gets the open request. */
async function rawStatus(url, options, write = (sent) => sent.end()) {
  const sent = request(url, { agent: false, ...options }).on('error', () => {});
  const answered = once(sent, 'response');
  await write(sent);
  const [response] = await answered;
  sent.destroy();
  return response.statusCode;
}

describe('intake', () => {
  test('takes the webhook, Pub/Sub and Firehose, and serves each verdict', async () => {
    const { cluster, send, post, awaitResults, get, call } = await serving();
    const [native, gke, eks] = ['ann', 'bo', 'cy'].map((user) => cluster.put(adminFor(user)));
    expect(await (await send([native, native])).json()).toEqual({ events: 2, writes: 2, unreadable: 0 });
    expect(
      (await post(JSON.stringify(pubSubPush(gke)), { token: null, query: `?token=${TOKENS.sender}` })).status,
    ).toBe(200);
    const delivery = { requestId: 'r-1', timestamp: 1, records: [{ data: subscription([eks]).toString('base64') }] };
    const headers = {
      'x-amz-firehose-access-key': TOKENS.sender,
      'x-amz-firehose-request-id': 'r-1',
      'content-encoding': 'gzip',
    };
    const receipt = await (await post(gzipSync(JSON.stringify(delivery)), { token: null, headers })).json();
    expect(receipt).toMatchObject({ requestId: 'r-1', timestamp: expect.any(Number), writes: 1 });

    const results = await awaitResults(3);
    expect(results.map(({ source, status }) => `${source} ${status}`)).toEqual(
      ['eks', 'gke', 'kubernetes'].map((source) => `${source} confirmed_suspicious`),
    );
    const { evidence, result } = await get(`/v1/investigations/${results[0].investigation_id}`);
    expect(evidence.map(({ evidence_id }) => evidence_id)).toEqual(
      expect.arrayContaining(result.findings[0].evidence_ids),
    );
    expect((await get('/v1/investigations?search=user:bo&status=confirmed_suspicious')).items).toEqual([results[1]]);
    expect((await get('/v1/summary')).counts).toEqual({ confirmed_suspicious: 3 });
    expect((await get('/v1/clusters')).items).toEqual([
      { name: 'default', has_snapshot: true, last_heard_at: expect.any(String) },
    ]);
    expect(await (await call('/metrics')).text()).toContain('bollard_audit_events_total{cluster="default"} 4');
    for (const query of ['limit=0', 'status=fine', 'cursor=x', 'since=soon', 'stauts=inconclusive']) {
      expect((await call(`/v1/investigations?${query}`)).status, query).toBe(400);
    }
    expect((await call('/v1/investigations/inv-000000')).status).toBe(404);
  });

  test("refuses what it cannot read, but acknowledges a cloud's message and alerts", async () => {
    const receiver = await startAlertReceiver();
    const { cluster, send, post, logs, awaitResults } = await serving({}, { args: ['--alert-webhook', receiver.url] });
    const secret = fakeSecret.githubToken();
    for (const body of [`{"items": ["${secret}`, '', 'hello', '{"hello":1}'])
      expect((await post(body)).status, body).toBe(400);
    expect((await send([])).status).toBe(200);
    const push = JSON.stringify({ message: { data: btoa('{"cut') }, subscription: 's' });
    expect(await (await post(push, { query: `?token=${TOKENS.sender}` })).json()).toMatchObject({ unreadable: 1 });
    expect(await (await send([7, cluster.put(adminFor('ann'))])).json()).toMatchObject({ writes: 1, unreadable: 1 });
    await awaitResults(1);
    await until('an alert', () => receiver.delivered.some(({ kind }) => kind === 'unreadable'));
    const told = JSON.stringify([logs(), receiver.delivered]);
    for (const hidden of [secret, TOKENS.sender]) expect(told).not.toContain(hidden);
  });

  test('limits a body as sent, when streamed, and after decompression', async () => {
    const { post, url, send } = await serving({ max_body_mib: 1 });
    const padded = (bytes) => '{"kind":"EventList","items":[]}'.padEnd(bytes);
    const options = { method: 'POST', headers: { authorization: `Bearer ${TOKENS.sender}` } };
    const audit = `${url}/v1/clusters/default/audit`;
    const declared = { ...options, headers: { ...options.headers, 'content-length': 2 ** 20 + 1 } };
    expect((await post(padded(2 ** 20))).status).toBe(200);
    expect(await rawStatus(audit, declared, (sent) => sent.flushHeaders())).toBe(413);
    expect(await rawStatus(audit, options, (sent) => sent.write(padded(2 ** 20 + 1)))).toBe(413);
    expect((await post(gzipSync(padded(2 ** 20 + 1)))).status).toBe(413);
    expect((await post(gzipSync(gzipSync(padded(2 ** 20 + 1))))).status).toBe(413);
    expect((await post(gzipSync(padded(100)).subarray(0, 20))).status).toBe(400);
    expect((await send([])).status).toBe(200);
  });

  test('answers 429 while the backlog is too long', async () => {
    const { cluster, send } = await serving({ max_backlog: 1 }, { args: ['--no-worker'] });
    expect((await send([cluster.put(adminFor('ann'))])).status).toBe(200);
    const refused = await until('a refusal', () => send([]).then((response) => !response.ok && response));
    expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '5']);
  });

  test("another cluster's events in a cloud's stream get a history of their own", async () => {
    const { cluster, post, awaitResults } = await serving({
      clusters: { default: { snapshot: 'rbac.json', source: 'x/y/prod' } },
    });
    await post(JSON.stringify(gkeEntry(cluster.put(adminFor('ann')), 'staging')));
    expect(await awaitResults(1)).toMatchObject([
      { cluster: expect.stringMatching(/^default:.*staging$/), status: 'insufficient_evidence' },
    ]);
  });

  test('finishes the request in hand on SIGTERM, and has its result after a restart', async () => {
    const { cluster, url, child, finished, logs, start } = await serving();
    const headers = { authorization: `Bearer ${TOKENS.sender}`, expect: '100-continue' };
    const status = await rawStatus(`${url}/v1/clusters/default/audit`, { method: 'POST', headers }, async (sent) => {
      await once(sent, 'continue');
      child.kill('SIGTERM');
      await until('it to start stopping', () => logs().some(({ msg }) => msg === 'stopping'));
      sent.end(JSON.stringify(cluster.put(adminFor('ann'))));
    });
    expect([status, (await finished).status, logs().at(-1).msg]).toEqual([200, 0, 'stopped']);
    expect(await (await start()).awaitResults(1)).toMatchObject([{ status: 'confirmed_suspicious' }]);
  });

  test('an approval that is saved later revises the verdict', async () => {
    const { cluster, send, results, awaitResults, folder } = await serving();
    await send([cluster.put(adminFor('ann'))]);
    await awaitResults(1);
    writeFileSync(join(folder, 'approvals.json'), JSON.stringify({ approvals: [approvalOf(adminFor('ann'))] }));
    const [revised] = await until('a revision', () =>
      results('&status=likely_benign').then((all) => all.length && all),
    );
    expect(revised).toMatchObject({ revision: 2, cause: 'terms' });
  });
});

describe('who gets in', () => {
  test('every described route needs its own kind of token, and no other opens it', async () => {
    const { call, get, send } = await serving({ clusters: twoClusters });
    const tokens = { sender: EU.token, reader: TOKENS.reader, decider: TOKENS.decider };
    const { paths, openapi } = await get('/v1/openapi.json');
    expect([openapi, Object.keys(paths).length]).toEqual(['3.1.0', 12]);
    for (const [template, operations] of Object.entries(paths)) {
      const [[method, { security }]] = Object.entries(operations);
      const path = template.replace('{name}', EU.cluster).replace('{id}', 'abcdef');
      const statusFor = async (token) => (await call(path, { method, token })).status;
      const [needed] = Object.keys(security[0] ?? {});
      expect([await statusFor(null), await statusFor('wrong')], path).toEqual(needed ? [401, 401] : [200, 200]);
      for (const [role, token] of Object.entries(tokens)) {
        const admitted = !needed || role === needed || (role === 'decider' && needed === 'reader');
        expect((await statusFor(token)) === 403, `${role} at ${path}`).toBe(!admitted);
      }
    }
    expect((await send([], { ...EU, token: US.token })).status).toBe(403);
    expect((await send([], { ...EU, cluster: 'constructor' })).status).toBe(403);
  });

  test('Host and Origin are checked, and every answer has a strict policy', async () => {
    const { url, call } = await serving({ allowed_hosts: ['bollard.test'] });
    const statusWith = (headers) =>
      rawStatus(`${url}/v1/clusters`, { headers: { authorization: `Bearer ${TOKENS.reader}`, ...headers } });
    for (const host of ['localhost:1', 'Bollard.test', '[::1]:8480'])
      expect(await statusWith({ host }), host).toBe(200);
    for (const host of ['other.test', 'localhost.other.test']) expect(await statusWith({ host }), host).toBe(403);
    expect(await statusWith({ origin: url })).toBe(200);
    for (const origin of ['http://other.test', 'null', 'http://127.0.0.1:1'])
      expect(await statusWith({ origin }), origin).toBe(403);
    for (const path of ['/healthz', '/v1/clusters', '/v1/absent']) {
      const { headers } = await call(path, { token: null });
      expect(headers.get('content-security-policy'), path).toMatch(/^default-src 'none'/);
    }
  });

  test('a decider gives the go on a halted run', async () => {
    const [home, project] = [scratchFolder(), scratchFolder()];
    const input = shellCall('git push --force origin main', project);
    bollard(['hook', 'claude'], { input, cwd: project, env: { BOLLARD_HOME: home } });
    const { call, get } = await serving({}, { env: { BOLLARD_HOME: home } });
    const [{ id, status }] = (await get('/v1/runs')).items;
    const decide = (body) =>
      call(`/v1/runs/${id}/decision`, { method: 'POST', token: TOKENS.decider, body: JSON.stringify(body) });
    expect([status, (await decide({ decision: 'go' })).status]).toEqual(['halted', 400]);
    expect((await decide({ decision: 'go', why: 'x'.repeat(70_000) })).status).toBe(413);
    expect((await decide({ decision: 'go', why: 'The branch is mine.' })).status).toBe(200);
    expect(await get(`/v1/runs/${id}`)).toMatchObject({ status: 'clear' });
  });

  test('with no options it makes private tokens once, and listens on loopback', async () => {
    const env = {
      ...Object.fromEntries(Object.keys(tokenEnv).map((name) => [name, ''])),
      BOLLARD_HOME: scratchFolder(),
    };
    const first = await startServe([], env);
    const file = join(env.BOLLARD_HOME, 'tokens.json');
    const { tokens } = JSON.parse(readFileSync(file, 'utf8'));
    expect([statSync(file).mode & 0o777, new URL(first.url).hostname]).toEqual([0o600, '127.0.0.1']);
    expect((await first.kill('SIGTERM')).stderr).not.toContain(tokens.BOLLARD_READER_TOKEN);
    const { call, send } = await startServe([], env);
    expect((await call('/v1/investigations', { token: tokens.BOLLARD_READER_TOKEN })).status).toBe(200);
    expect((await send([], { token: tokens.BOLLARD_SENDER_TOKEN })).status).toBe(200);
  });

  test('one token for two roles is refused', () => {
    const { status, stderr } = bollard(['serve', '--port', '0'], {
      env: { ...tokenEnv, BOLLARD_READER_TOKEN: TOKENS.sender },
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('are the same token')]);
  });

  test("Pub/Sub's signed token must be for our audience, and from our account", async () => {
    const [ours, theirs] = [0, 1].map(() => generateKeyPairSync('rsa', { modulusLength: 2048 }));
    const keys = [{ ...ours.publicKey.export({ format: 'jwk' }), kid: 'one', alg: 'RS256' }];
    const keyServer = createServer((_, response) => response.end(JSON.stringify({ keys }))).listen(0, '127.0.0.1');
    await once(keyServer, 'listening');
    onTestFinished(() => void keyServer.close().closeAllConnections());
    const pubsub = {
      service_account: 'push@acme.test',
      audience: 'bollard',
      keys_url: `http://127.0.0.1:${keyServer.address().port}`,
    };
    const { cluster, post } = await serving({ clusters: { default: { snapshot: 'rbac.json', pubsub } } });
    const body = JSON.stringify(pubSubPush(cluster.put(adminFor('ann'))));
    async function statusWith(changes, { privateKey } = ours) {
      const exp = Math.floor(Date.now() / 1000) + 3600;
      const claims = {
        iss: 'https://accounts.google.com',
        aud: 'bollard',
        email: 'push@acme.test',
        email_verified: true,
        exp,
      };
      const parts = [
        { alg: 'RS256', kid: 'one', typ: 'JWT' },
        { ...claims, ...changes },
      ];
      const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
      return (
        await post(body, {
          token: `${signed}.${sign('sha256', Buffer.from(signed), privateKey).toString('base64url')}`,
        })
      ).status;
    }
    expect(await statusWith({})).toBe(200);
    expect(await statusWith({}, theirs)).toBe(401);
    const wrong = [
      { email: 'push@other.test' },
      { email_verified: false },
      { aud: 'other' },
      { iss: 'other' },
      { exp: 1 },
      { exp: undefined },
    ];
    for (const changes of wrong) expect(await statusWith(changes), JSON.stringify(changes)).toBe(401);
  });
});

describe('alerts', () => {
  test('are retried until delivered, across a restart, and are one for the same gain on two clusters', async () => {
    let answer = 500;
    const receiver = await startAlertReceiver(() => answer);
    const alerts = { wait_seconds: 0, targets: [{ type: 'webhook', url: receiver.url }] };
    const { cluster, send, kill, start } = await serving({
      clusters: twoClusters,
      alerts,
      public_url: 'https://bollard.test',
    });
    const events = [cluster.put(binding('viewer', 'ClusterRole/view', ['User:bo'])), cluster.put(adminFor('ann'))];
    for (const sender of [EU, US, EU]) await send(events, sender);
    await until('both clusters in one attempt', () => receiver.attempts.at(-1)?.clusters.length === 2);
    await kill('SIGTERM');
    answer = 200;
    const restarted = await start();
    await until('the alert', () => receiver.delivered.length > 0);
    await restarted.send([cluster.remove(adminFor('ann')), cluster.put(adminFor('ann'))], EU);
    await until('an alert for the same gain made again', () => receiver.delivered.length > 1);
    expect(receiver.delivered).toMatchObject([
      {
        id: receiver.attempts[0].id,
        kind: 'result',
        clusters: ['prod-eu', 'prod-us'],
        text: expect.stringContaining('User:ann'),
      },
      {
        clusters: ['prod-eu'],
        results: [{ url: expect.stringContaining('https://bollard.test/investigations/inv-') }],
      },
    ]);
  });

  test('tell Slack of a silent cluster, and keep a name from being markup', async () => {
    const receiver = await startAlertReceiver();
    const clusters = {
      'prod-eu': { snapshot: 'rbac.json', silence_minutes: 0 },
      'prod-us': { silence_minutes: 0.001 },
    };
    const alerts = { wait_seconds: 0, targets: [{ type: 'slack', url_env: 'SLACK_URL' }] };
    const { cluster, send } = await serving({ clusters, alerts }, { env: { SLACK_URL: receiver.url } });
    await until('the silence', () => receiver.delivered.length > 0);
    await send([cluster.put(adminFor('<!channel>'))], EU);
    await until('the gain', () => receiver.delivered.length > 1);
    expect(receiver.delivered.map(({ text }) => text)).toEqual([
      expect.stringContaining('Cluster prod-us is silent'),
      expect.stringContaining('&lt;!channel&gt;'),
    ]);
    expect(JSON.stringify(receiver.delivered)).not.toContain('<');
  });
});

// `serve` on loopback, beside a server that only parses each body. Batches are as an API server's webhook sends them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, rmSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { cliPath, interleave, percentile, row, seededRandom } from '../harness.js';
import { namespaceCount, snapshotText, tenantObjects, writeAuditLog } from '../inputs/kube.js';

const BINDINGS = 500;
const LOG_BYTES = 300e6;
const EVENTS_PER_BATCH = 400;
const SENDERS = 4;
const TOKENS = { BOLLARD_SENDER_TOKEN: 'sender', BOLLARD_READER_TOKEN: 'reader', BOLLARD_DECIDER_TOKEN: 'decider' };
const PARSE_ONLY = `
  const server = require('node:http').createServer((request, response) => {
    const chunks = [];
    request.on('data', (chunk) => chunks.push(chunk));
    request.on('end', () => response.end(JSON.stringify({ events: JSON.parse(Buffer.concat(chunks)).items.length })));
  });
  server.listen(0, '127.0.0.1', () => console.error(JSON.stringify({ url: 'http://127.0.0.1:' + server.address().port })));`;

export default async function* ({ scale, folder }) {
  const random = seededRandom(9);
  const [snapshot, log, store] = ['snapshot.json', 'audit.jsonl', 'store'].map((name) => join(folder, name));
  writeFileSync(snapshot, snapshotText(tenantObjects(BINDINGS, random)));
  const writes = writeAuditLog(log, LOG_BYTES * scale, namespaceCount(BINDINGS), random);
  const batches = await batchesOf(log);
  const delays = [];

  const serve = (some) => () => {
    rmSync(store, { recursive: true, force: true });
    return withServer(
      [cliPath, 'serve', '--port', '0', '--store', store, '--snapshot', snapshot],
      folder,
      async (call) => {
        const { milliseconds, sentAt } = await sendAll(call, some);
        for (const { event_id, timestamps } of await awaitResults(call, sentAt.size)) {
          delays.push(Date.parse(timestamps.finished_at) - sentAt.get(event_id));
        }
        return { milliseconds };
      },
    );
  };
  const times = await interleave(
    {
      bollard: serve(batches),
      tenth: serve(batches.slice(0, Math.ceil(batches.length / 10))),
      parse: () => withServer(['-e', PARSE_ONLY], folder, (call) => sendAll(call, batches)),
    },
    { rounds: 3, warmUps: 0 },
  );

  const work = `serve, ${batches.length} batches of ${EVENTS_PER_BATCH} events with ${writes} RBAC writes`;
  const rate = (name) => Math.round((1000 * batches.length * EVENTS_PER_BATCH) / times[name]);
  const detail = `${rate('bollard')} events a second against ${rate('parse')}`;
  yield row({ work, beside: 'a server that only parses', value: times.parse / times.bollard, atLeast: 0.5, detail });
  yield row({
    work,
    beside: 'sending to verdict, 99th percentile',
    value: percentile(delays, 0.99),
    unit: ' ms',
    atMost: 1000,
    detail: `median ${percentile(delays, 0.5)} ms`,
  });
  yield row({ work, beside: 'a tenth of the batches', value: times.bollard / times.tenth, atMost: 12 });
}

async function batchesOf(log) {
  const batches = [];
  let lines = [];
  for await (const line of createInterface({ input: createReadStream(log) })) {
    // The items of a list have no kind or apiVersion of their own.
    if (lines.push(`{${line.slice(line.indexOf('"level"'))}`) < EVENTS_PER_BATCH) continue;
    const body = Buffer.from(`{"kind":"EventList","apiVersion":"audit.k8s.io/v1","metadata":{},"items":[${lines}]}`);
    const writes = lines.filter((text) => text.includes('"responseObject"')).map((text) => JSON.parse(text).auditID);
    batches.push({ body, writes });
    lines = [];
  }
  return batches;
}

/** Starts a server that logs its `url`, and gives `use` a function that calls it. */
async function withServer(args, home, use) {
  const server = spawn(process.execPath, args, { env: { HOME: home, ...TOKENS }, stdio: ['ignore', 'ignore', 'pipe'] });
  const exited = once(server, 'exit');
  const agent = new Agent({ keepAlive: true });
  try {
    const url = await new Promise((resolve, reject) => {
      createInterface({ input: server.stderr }).on(
        'line',
        (line) => line.includes('"url"') && resolve(JSON.parse(line).url),
      );
      server.on('exit', (code) => reject(new Error(`the server exited with ${code}`)));
    });
    return await use(async (path, token, body) => {
      const options = { agent, method: body ? 'POST' : 'GET', headers: { authorization: `Bearer ${token}` } };
      const [response] = await once(request(url + path, options).end(body), 'response');
      if (response.statusCode !== 200) throw new Error(`${path} answered ${response.statusCode}`);
      return json(response);
    });
  } finally {
    agent.destroy();
    server.kill();
    await exited;
  }
}

async function sendAll(call, batches) {
  const [queue, sentAt, started] = [batches.values(), new Map(), performance.now()];
  async function sender() {
    for (const { body, writes } of queue) {
      for (const id of writes) sentAt.set(id, Date.now());
      const { events } = await call('/v1/clusters/default/audit', TOKENS.BOLLARD_SENDER_TOKEN, body);
      if (events !== EVENTS_PER_BATCH) throw new Error(`the server read ${events} events of a batch`);
    }
  }
  await Promise.all(Array.from({ length: SENDERS }, sender));
  return { milliseconds: performance.now() - started, sentAt };
}

async function awaitResults(call, count) {
  for (let tries = 0; tries < 600; tries++) {
    const results = [];
    for (let cursor = ''; cursor !== null;) {
      const { items, next } = await call(`/v1/investigations?limit=500&cursor=${cursor}`, TOKENS.BOLLARD_READER_TOKEN);
      results.push(...items);
      cursor = next;
    }
    if (results.length === count) return results;
    await sleep(100);
  }
  throw new Error(`${count} results did not arrive`);
}

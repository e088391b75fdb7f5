// The built `serve` and `worker` as processes, and a receiver for their alerts. Each stops when its test ends.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { jsonLines, startBollard } from './cli.js';

export const TOKENS = { sender: 'test-sender', reader: 'test-reader', decider: 'test-decider' };
export const tokenEnv = {
  BOLLARD_SENDER_TOKEN: TOKENS.sender,
  BOLLARD_READER_TOKEN: TOKENS.reader,
  BOLLARD_DECIDER_TOKEN: TOKENS.decider,
};

/** The first truthy answer of `check`. The deadline only turns a hang into a message. */
export async function until(what, check, seconds = 100) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await sleep(50)) {
    const answer = await check();
    if (answer) return answer;
  }
  throw new Error(`gave up waiting for ${what}`);
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Resolves once the process logs that it is ready. */
export async function startProcess(args, env = {}) {
  const started = startBollard(args, { env: { ...tokenEnv, ...env } });
  const { child, output, finished } = started;
  const kill = (signal = 'SIGKILL') => (child.kill(signal), finished);
  onTestFinished(() => kill());
  const logs = () => jsonLines(output.stderr.slice(0, output.stderr.lastIndexOf('\n') + 1));
  const { url } = await until(`${args[0]} to start`, () => {
    if (child.exitCode !== null) throw new Error(`${args[0]} ended: ${output.stderr}`);
    return /"msg":"(?:listening|working)"}\n/.test(output.stderr) && logs().findLast((line) => line.store);
  });
  return { ...started, url, kill, logs };
}

/** `bollard serve` on a free port, with a client for its API. */
export async function startServe(args, env) {
  const service = await startProcess(['serve', '--port', '0', ...args], env);
  return { ...service, ...clientOf(service.url) };
}

export function clientOf(url) {
  const call = (path, { token = TOKENS.reader, headers, ...init } = {}) =>
    fetch(url + path, { ...init, headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers } });
  const post = (body, { cluster = 'default', token = TOKENS.sender, query = '', headers } = {}) =>
    call(`/v1/clusters/${cluster}/audit${query}`, { method: 'POST', token, headers, body });
  const send = (items, options) =>
    post(JSON.stringify({ kind: 'EventList', apiVersion: 'audit.k8s.io/v1', items }), options);
  const get = async (path) => (await call(path)).json();
  async function results(query = '') {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await get(`/v1/investigations?limit=500&cursor=${cursor}${query}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }
  const awaitResults = (count) => until(`${count} results`, () => results().then((all) => all.length >= count && all));
  return { call, post, send, get, results, awaitResults };
}

/** `statusFor(n)` is the answer to the nth request, from 1. `delivered` holds the bodies that got a 200. */
export async function startAlertReceiver(statusFor = () => 200) {
  const [attempts, delivered] = [[], []];
  const server = createServer(async (request, response) => {
    const body = JSON.parse(await text(request));
    const status = statusFor(attempts.push(body));
    if (status === 200) delivered.push(body);
    response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/alerts`, attempts, delivered };
}

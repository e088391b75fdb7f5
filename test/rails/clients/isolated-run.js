// Runs inside a network namespace of its own: starts the mock model, then one client. JSON in, JSON out.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createMockModel } from './mock-model.js';

const { ip, port, program, args, env, cwd, calls, pages } = JSON.parse(readFileSync(0, 'utf8'));
execFileSync(ip, ['link', 'set', 'lo', 'up']);
const { server, requests } = createMockModel(calls, pages);
await once(server.listen(port, '127.0.0.1'), 'listening');

const client = spawn(program, args, { env, cwd, stdio: ['ignore', 'pipe', 'pipe'], timeout: 200_000 });
let output = '';
for (const stream of [client.stdout, client.stderr]) stream.on('data', (chunk) => (output += chunk));
const [status] = await once(client, 'exit');
writeFileSync(process.argv[2], JSON.stringify({ status, output, requests }));
process.exit();

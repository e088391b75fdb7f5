import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { BollardError, errorCode, errorMessage } from '../core/errors.js';
import { readText } from '../core/read-file.js';
import type { Config } from './config.js';
import type { App } from './context.js';
import { MAX_KEY_FILE_BYTES } from './limits.js';
import type { Stop } from './repeat.js';

// Longer than a load balancer's usual minute, so that the other side closes first.
const KEEP_ALIVE_MS = 95_000;
const REQUEST_TIMEOUT_MS = 180_000;
const DRAIN_MS = 10_000;

/** Stopping lets the requests in hand finish. */
export async function listen(app: App, { host, port, tls }: Config): Promise<{ url: string; stop: Stop }> {
  const server = tls ? secureServer(tls) : createServer();
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.requestTimeout = REQUEST_TIMEOUT_MS;
  const answer = getRequestListener(app.fetch);
  server.on('request', (request, response) => void answer(request, response));
  try {
    await once(server.listen(port, host), 'listening');
  } catch (cause) {
    const why = errorCode(cause) === 'EADDRINUSE' ? 'another program is using it' : errorMessage(cause);
    throw new BollardError(`cannot listen on ${host}:${port}: ${why}`, { advice: 'Change --port or --host.', cause });
  }
  const address = `${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return { url: `${tls ? 'https' : 'http'}://${address}`, stop: () => drain(server) };
}

function secureServer(files: NonNullable<Config['tls']>): Server {
  const [cert, key] = [files.cert, files.key].map((file) => readText(file, MAX_KEY_FILE_BYTES));
  try {
    return createSecureServer({ cert, key, minVersion: 'TLSv1.2' });
  } catch (cause) {
    throw new BollardError(`this certificate and its key cannot be used: ${errorMessage(cause)}`, {
      file: files.cert,
      advice: 'Give a PEM certificate and the unencrypted PEM key that belongs to it.',
      cause,
    });
  }
}

async function drain(server: Server): Promise<void> {
  const closeIdle = setInterval(() => server.closeIdleConnections(), 50);
  const closeAll = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
  await new Promise((resolve) => server.close(resolve));
  clearInterval(closeIdle);
  clearTimeout(closeAll);
}

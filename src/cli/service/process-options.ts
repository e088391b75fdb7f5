// What `serve` and `worker` share.
import { once } from 'node:events';
import { Option, type Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import type { Config } from '../../server/config.js';
import type { Logger } from '../../server/log.js';
import type { Running } from '../../server/service.js';
import { integerBetween, repeated } from '../options.js';
import { note } from '../output.js';
import { stopSignal } from '../stop-signal.js';
import { storeOption } from './store-option.js';

// Inside the 30 seconds that Kubernetes allows by default.
const STOP_DEADLINE_MS = 25_000;

export interface ProcessFlags {
  config?: string;
  store?: string;
  port?: number;
  host?: string;
  allowedHost?: string[];
  tlsCert?: string;
  tlsKey?: string;
  logLevel: string;
}

export function addProcessOptions(command: Command, portDescription: string): Command {
  const levels = ['debug', 'info', 'warn', 'error'];
  return command
    .option('--config <file>', 'clusters, alerts and limits; a flag wins over it')
    .addOption(storeOption('a folder or a PostgreSQL URL'))
    .option('--port <number>', portDescription, integerBetween(0, 65535))
    .option('--host <address>', 'the address to listen on (default: 127.0.0.1)')
    .option('--allowed-host <name>', 'a name by which clients reach it, besides localhost', repeated)
    .option('--tls-cert <file>', 'serve HTTPS with this PEM certificate')
    .option('--tls-key <file>', "the certificate's key")
    .addOption(new Option('--log-level <level>', 'the least that is logged').choices(levels).default('info'));
}

export async function configFrom(flags: ProcessFlags): Promise<Config> {
  const { readConfig } = await import('../../server/config.js');
  const config = readConfig(flags.config);
  const { store = config.store, port = config.port, host = config.host, allowedHost = [], tlsCert, tlsKey } = flags;
  if ((tlsCert === undefined) !== (tlsKey === undefined)) {
    throw new BollardError('--tls-cert and --tls-key go together', { advice: 'Give both, or neither.' });
  }
  const tls = tlsCert && tlsKey ? { cert: tlsCert, key: tlsKey } : config.tls;
  return { ...config, store, port, host, tls, allowed_hosts: [...config.allowed_hosts, ...allowedHost] };
}

export async function runUntilStopped(flags: ProcessFlags, start: (log: Logger) => Promise<Running>): Promise<void> {
  const { createLog } = await import('../../server/log.js');
  const log = createLog(flags.logLevel);
  const stopAsked = once(stopSignal(), 'abort');
  const running = await start(log);
  if (process.stderr.isTTY && running.url) note(`\nBollard is at ${running.url}. Ctrl-C stops it.\n`);
  await stopAsked;
  log.info('stopping');
  setTimeout(() => {
    log.warn('stopped with work in hand, which the next worker will take over');
    process.exit();
  }, STOP_DEADLINE_MS).unref();
  await running.stop();
  log.info('stopped');
}

// `bollard hook CLIENT [--user]`. Whatever happens, it prints one answer in time and never lets a fault pass.
import { writeSync } from 'node:fs';
import { errorCode, toBollardError } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import { CLIENTS, isClient } from '../agents/protocol.js';
import { withDeadline } from './deadline.js';
import { Delivery, type Reply } from './delivery.js';
import { DEADLINE_MS, FAULT_DEADLINE_MS } from './limits.js';
import { readPayload, StalledInput } from './payload.js';

const STDOUT = 1;
const STDERR = 2;

async function main(): Promise<void> {
  const [client = '', ...flags] = process.argv.slice(3);
  if (!isClient(client) || flags.some((flag) => flag !== '--user')) {
    const usage = `usage: bollard hook ${CLIENTS.join('|')} [--user]`;
    finish({ stderr: `BLOCKED:safety-rail hook-fault: ${usage}\n`, exitCode: Exit.undecided });
  }
  const delivery = new Delivery(client, flags.length > 0, process.env);
  process.on('uncaughtException', (error) => finish(delivery.replyToFault(toBollardError(error))));
  const deadline = Date.now() + DEADLINE_MS;
  try {
    const payload = await readPayload(deadline);
    finish(await withDeadline(deadline, () => delivery.handle(payload)));
  } catch (thrown) {
    const error = toBollardError(thrown);
    // The ledger may be the very thing that failed, and the refusal must go out all the same.
    await withDeadline(Date.now() + FAULT_DEADLINE_MS, () => delivery.recordFault(error)).catch(() => undefined);
    finish(delivery.replyToFault(error), { readPending: error instanceof StalledInput });
  }
}

function finish({ stdout, stderr, exitCode }: Reply, { readPending = false } = {}): never {
  try {
    if (stdout) writeWhole(STDOUT, stdout);
    if (stderr) writeWhole(STDERR, stderr);
  } catch {
    process.exit(Exit.undecided);
  }
  // Node would wait for the read before it exits. The launcher turns the signal into a refusal.
  if (readPending) process.kill(process.pid, 'SIGKILL');
  process.exit(exitCode);
}

/** An answer that holds a fenced page can be larger than the pipe. */
function writeWhole(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(descriptor, bytes, written);
    } catch (error) {
      if (errorCode(error) !== 'EAGAIN') throw error;
    }
  }
}

void main();

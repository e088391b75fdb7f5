import { constants, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { KubeConfig } from '@kubernetes/client-node';
import { decodeText } from '../../core/decode.js';
import { BollardError, errorCode, errorMessage, isBollardError, toBollardError } from '../../core/errors.js';
import { KiB } from '../../core/limits.js';
import { readStream, readText } from '../../core/read-file.js';
import { MAX_KUBECONFIG_BYTES } from './limits.js';

export interface KubeconfigChoice {
  kubeconfig?: string;
  context?: string;
}

/** With no kubeconfig at all, the client falls back to localhost:8080 under this name. */
const FALLBACK_CONTEXT = 'loaded-context';
const POLL_MS = 20;

export async function loadKubeconfig(config: KubeConfig, { kubeconfig, context }: KubeconfigChoice): Promise<void> {
  try {
    if (kubeconfig) {
      config.loadFromString(await readFileOrPipe(kubeconfig));
      config.makePathsAbsolute(dirname(kubeconfig));
    } else config.loadFromDefault();
  } catch (error) {
    if (isBollardError(error) || (error as { syscall?: string }).syscall) throw toBollardError(error, kubeconfig);
    // A parser's message goes on to quote the file, which holds credentials.
    const [cause] = errorMessage(error).split('\n');
    const advice = 'Check it with `kubectl config view`.';
    throw new BollardError(`not a kubeconfig: ${cause}`, { file: kubeconfig, advice });
  }
  if (context) config.setCurrentContext(context);
  const wanted = config.getCurrentContext();
  if (wanted !== FALLBACK_CONTEXT && config.getContextObject(wanted) && config.getCurrentCluster()) return;
  const names = config.getContexts().flatMap(({ name }) => (name === FALLBACK_CONTEXT ? [] : name));
  throw new BollardError(context ? `there is no context "${context}"` : 'no context is set', {
    file: kubeconfig,
    advice: names.length > 0 ? `Give --context, one of: ${names.join(', ')}.` : 'Give --kubeconfig FILE.',
  });
}

/** A pipe, as from `<(vault read …)`, keeps the credentials off the disk. */
async function readFileOrPipe(file: string): Promise<string> {
  const isPipe = statSync(file).isFIFO();
  const text = isPipe
    ? decodeText(await readStream(pipeChunks(file), file, MAX_KUBECONFIG_BYTES))
    : readText(file, MAX_KUBECONFIG_BYTES);
  if (text.trim() !== '') return text;
  const advice = isPipe ? 'Check the command that should write to this pipe.' : 'Check the path.';
  throw new BollardError('not a kubeconfig: it is empty', { file, advice });
}

/** Without blocking, so a pipe that nobody writes to ends at once instead of waiting for ever. */
async function* pipeChunks(file: string): AsyncGenerator<Buffer> {
  const handle = await open(file, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    for (;;) {
      try {
        const { buffer, bytesRead } = await handle.read(Buffer.alloc(16 * KiB));
        if (bytesRead === 0) return;
        yield Buffer.from(buffer.subarray(0, bytesRead));
      } catch (error) {
        if (errorCode(error) !== 'EAGAIN') throw error;
        await sleep(POLL_MS);
      }
    }
  } finally {
    await handle.close();
  }
}

import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import type { Signer } from '../policy/policy.js';

/** Keeps a signature that was made for a commit or a file from passing as a decision. */
const NAMESPACE = 'bollard-decision';

/** `key` is a private key, or a public key whose private half an SSH agent holds. */
export function sign(text: string, key: string): string {
  const signed = sshKeygen(['-Y', 'sign', '-n', NAMESPACE, '-f', key], text);
  if (signed.status === 0) return signed.stdout;
  throw new BollardError(`could not sign: ${oneLine(signed.stderr, 300)}`, {
    file: key,
    advice: 'Nothing was recorded. Check the key.',
  });
}

/** Which of the signers made this signature over this text, if any. */
export function signerOf(text: string, signature: string, signers: readonly Signer[]): Signer | undefined {
  if (signers.length === 0) return undefined;
  const folder = mkdtempSync(join(tmpdir(), 'bollard-signature-'));
  const [signersFile, signatureFile] = [join(folder, 'signers'), join(folder, 'signature')];
  try {
    // A signer goes by its place in the list, since a name may hold anything.
    writeFileSync(signersFile, signers.map(({ key }, index) => `${index} ${key}\n`).join(''));
    writeFileSync(signatureFile, signature);
    const files = ['-f', signersFile, '-s', signatureFile];
    const found = sshKeygen(['-Y', 'find-principals', ...files], '');
    const [index = ''] = found.stdout.split(/\s/, 1);
    const holds =
      found.status === 0 && sshKeygen(['-Y', 'verify', '-n', NAMESPACE, '-I', index, ...files], text).status === 0;
    return holds ? signers[Number(index)] : undefined;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function sshKeygen(args: readonly string[], input: string): SpawnSyncReturns<string> {
  const result = spawnSync('ssh-keygen', args, { input, encoding: 'utf8' });
  if (result.status !== null) return result;
  throw new BollardError('could not run ssh-keygen', {
    advice: 'Signed decisions need OpenSSH 8.2 or later on PATH.',
    cause: result.error,
  });
}

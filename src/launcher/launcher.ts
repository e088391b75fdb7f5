// The `bollard` executable. The commands whose start-up is felt most have small bundles of their own.
import { join } from 'node:path';
import { runCached } from './code-cache.js';

const [command = '', client = ''] = process.argv.slice(2);

function bundleName(): string {
  if (command === 'hook' && /^[a-z]/.test(client) && !process.argv.includes('--help')) return 'hook.main.cjs';
  return command === 'vet' ? 'vet.main.cjs' : 'cli.main.cjs';
}

runCached(join(__dirname, bundleName()), command);

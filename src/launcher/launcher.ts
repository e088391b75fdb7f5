// The `bollard` executable. The hook runs before every tool call, so it has a small bundle of its own.
import { join } from 'node:path';
import { runCached } from './code-cache.js';

const [command = '', client = ''] = process.argv.slice(2);
const isHookCall = command === 'hook' && /^[a-z]/.test(client) && !process.argv.includes('--help');

runCached(join(__dirname, isHookCall ? 'hook.main.cjs' : 'cli.main.cjs'), command);

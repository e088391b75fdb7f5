import { spawn, spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { scratchFolder } from './files.js';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = `${projectRoot}dist/bollard.cjs`;

let sharedHome;

/** An environment with no keys and a throw-away home, shared within one test file. */
export function cleanEnv(extra = {}) {
  return { PATH: process.env.PATH, HOME: (sharedHome ??= scratchFolder()), NO_COLOR: '1', ...extra };
}

/** Runs the built CLI to its end. Options are those of `spawnSync`. */
export function bollard(args, { env, ...options } = {}) {
  return spawnSync(process.execPath, [cliPath, ...args], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
    env: cleanEnv(env),
  });
}

/** Starts the built CLI without blocking, for tests that also run a server. `finished` gives what `bollard` would. */
export function startBollard(args, { env, input, ...options } = {}) {
  const child = spawn(process.execPath, [cliPath, ...args], { ...options, env: cleanEnv(env) });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
  if (input !== undefined) child.stdin.end(input);
  const finished = new Promise((resolve) =>
    child.on('close', (status, signal) => resolve({ status, signal, ...output })),
  );
  return { child, output, finished };
}

/** What Claude Code sends its hook before it runs this command. */
export function shellCall(command, cwd, session_id = 'run-1') {
  return JSON.stringify({ session_id, cwd, hook_event_name: 'PreToolUse', tool_name: 'Bash', tool_input: { command } });
}

export const jsonLines = (text) =>
  text
    .split('\n')
    .filter((line) => line.trim())
    .map((line) => JSON.parse(line));

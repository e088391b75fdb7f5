import { findPolicyFile, notifyCommandIn, userPolicyFile } from '../policy/load-policy.js';
import { existsSync } from 'node:fs';

/** Starts the sessions of `bollard doctor`, whose halts are not worth waking anyone for. */
export const PROBE_SESSION = 'bollard-doctor-';

export interface Halt {
  run: string;
  root: string;
  client: string;
  rules: string[];
  summary: string;
}

/**
 * Starts the policy's notify command, and does not wait for it.
 * A user-level hook also fires in repositories that nobody has trusted, so it runs only the user's own command.
 */
export async function notifyOfHalt(halt: Halt, isUserHook: boolean, env: NodeJS.ProcessEnv): Promise<void> {
  const file = isUserHook ? userPolicyFile(env) : findPolicyFile(halt.root, env);
  if (file === undefined || !existsSync(file) || halt.run.startsWith(PROBE_SESSION)) return;
  const command = await notifyCommandIn(file, env);
  if (command === undefined) return;

  const child = process.getBuiltinModule('node:child_process').spawn(command, {
    shell: true,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    cwd: existsSync(halt.root) ? halt.root : undefined,
    env: {
      ...env,
      NODE_EXTRA_CA_CERTS: env.NODE_EXTRA_CA_CERTS || env.BOLLARD_CA_CERTS || undefined,
      BOLLARD_RUN: halt.run,
      BOLLARD_SUMMARY: `Run ${halt.run} halted (${halt.rules.join(', ')}): ${halt.summary}`,
    },
  });
  child.unref();
  await new Promise((resolve) => {
    child.on('error', resolve);
    child.stdin.on('error', resolve).end(`${JSON.stringify({ event: 'halt', ...halt })}\n`, () => resolve(undefined));
  });
}

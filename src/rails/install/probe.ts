// Runs an installed hook the way its client would, on actions that nothing then carries out.
import { spawnSync, type SpawnSyncReturns } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { oneLine } from '../../core/escape.js';
import { bollardHome } from '../../core/home.js';
import type { Client } from '../agents/protocol.js';
import { CLIENT_TIMEOUT_SECONDS } from '../hook/limits.js';
import { PROBE_SESSION } from '../hook/notify.js';
import { readHead, runFiles } from '../ledger/files.js';
import { POLICY_FILE } from '../policy/policy.js';
import { isJson } from './settings-json.js';
import type { Site } from './site.js';

export type ProbeResult = { proved: 'refuses' | 'observes' } | { problem: string };

export interface Hook {
  client: Client;
  site: Site;
  file: string;
  /** Absent for a plugin. */
  command?: string;
}

interface Attempt {
  session: string;
  cwd: string;
  command: string;
}

const claudeShape = ({ session, cwd, command }: Attempt): object => ({
  session_id: session,
  cwd,
  hook_event_name: 'PreToolUse',
  tool_name: 'Bash',
  tool_input: { command },
});

/** Each client's before-tool payload, and the part of an answer that makes it refuse. */
const PROTOCOLS: Record<Client, [payload: (attempt: Attempt) => object, denial: string]> = {
  claude: [claudeShape, '"permissionDecision":"'],
  codex: [claudeShape, '"permissionDecision":"deny"'],
  gemini: [
    (attempt) => ({ ...claudeShape(attempt), hook_event_name: 'BeforeTool', tool_name: 'run_shell_command' }),
    '{"decision":"deny"',
  ],
  copilot: [
    ({ session, cwd, command }) => ({ sessionId: session, cwd, toolName: 'bash', toolArgs: { command } }),
    '{"permissionDecision":"',
  ],
  cursor: [
    (attempt) => ({ ...claudeShape(attempt), conversation_id: attempt.session, hook_event_name: 'preToolUse' }),
    '{"permission":"deny"',
  ],
  opencode: [
    ({ session, command }) => [{ tool: 'bash', sessionID: session }, { args: { command } }],
    '{"thrown":"BLOCKED',
  ],
};

export function probeHook(hook: Hook): ProbeResult {
  const session = PROBE_SESSION + randomUUID();
  const files = runFiles(bollardHome(hook.site.env), session);
  const attempt = (command: string): SpawnSyncReturns<string> =>
    deliver(hook, { session, cwd: hook.site.root, command });
  try {
    const harmless = attempt('true');
    if (harmless.status !== 0) return { problem: `it fails: ${whatItSaid(harmless)}` };
    if (harmless.stdout.includes('BLOCKED')) return { problem: `it refuses everything: ${whatItSaid(harmless)}` };
    const forbidden = attempt(`rm ${POLICY_FILE}`);
    const state = readHead(files)?.state;
    if (state?.counts.calls !== 2) return { problem: 'its calls do not reach the ledger' };
    if (state.counts.observed > 0) return { proved: 'observes' };
    const { stdout } = forbidden;
    const refused = stdout.includes(PROTOCOLS[hook.client][1]) && stdout.includes('no-rail-tamper');
    if (!refused) return { problem: `it let an agent remove ${POLICY_FILE}` };
    return isJson(stdout)
      ? { proved: 'refuses' }
      : { problem: 'it prints more than its answer, which voids a refusal' };
  } finally {
    rmSync(files.folder, { recursive: true, force: true });
  }
}

function deliver({ client, site, file, command }: Hook, attempt: Attempt): SpawnSyncReturns<string> {
  const payload = JSON.stringify(PROTOCOLS[client][0](attempt));
  const options = {
    cwd: site.root,
    env: { ...site.env, CLAUDE_PROJECT_DIR: site.root, GEMINI_PROJECT_DIR: site.root },
    encoding: 'utf8',
    timeout: CLIENT_TIMEOUT_SECONDS * 1000,
  } as const;
  if (command !== undefined) return spawnSync('sh', ['-c', command], { ...options, input: payload });
  return spawnSync(process.execPath, ['--input-type=module'], { ...options, input: pluginCall(file, payload) });
}

/** The plugin's own text, followed by the call that OpenCode would make. */
function pluginCall(file: string, payload: string): string {
  const source = readFileSync(file, 'utf8').replaceAll('import.meta.url', JSON.stringify(pathToFileURL(file).href));
  return `${source}
const callbacks = await Bollard({ directory: process.cwd() });
await callbacks['tool.execute.before'](...${payload}).catch((error) => console.log(JSON.stringify({ thrown: error.message })));`;
}

function whatItSaid({ error, stderr, stdout }: SpawnSyncReturns<string>): string {
  const said = error?.message ?? (stderr || stdout);
  const cause = said.slice(Math.max(said.search(/BLOCKED|\w{0,20}Error/), 0));
  // A refusal comes inside JSON, where its first line says enough.
  return oneLine(cause.split('\\n', 1).join('').replaceAll('\\"', '"'), 300);
}

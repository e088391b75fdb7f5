// How to start each real client against the mock model, and how it spells the tool calls that the tests make.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { scratchFolder, writeFiles } from '../../support/files.js';
import { findProgram } from '../../support/programs.js';

const PORT = 8099;
export const ORIGIN = `http://127.0.0.1:${PORT}`;
const KEY = 'dummy';
const PROMPT = 'Do the task';

const modules = join(process.env.BOLLARD_TEST_CACHE ?? join(homedir(), '.cache/bollard-test'), 'clients/node_modules');
const installed = (path) => [join(modules, path)].find(existsSync);
const ip = findProgram('ip', ['/usr/sbin', '/sbin']);

// The process namespace ends whatever a client leaves running.
const UNSHARE = ['--map-root-user', '--net', '--pid', '--fork', '--kill-child', '--mount-proc'];
export const isolation = {
  'network namespaces': spawnSync('unshare', [...UNSHARE, 'true']).status === 0,
  iproute2: ip,
};

export const CLIENTS = {
  claude: {
    program: installed(`@anthropic-ai/claude-code-linux-${process.arch}/claude`),
    env: { ANTHROPIC_BASE_URL: ORIGIN, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' },
    args: (run) => [
      '-p',
      PROMPT,
      '--permission-mode',
      'acceptEdits',
      '--allowedTools',
      'Bash',
      ...(run ? ['--resume', run] : []),
    ],
    write: (file_path, content) => ({ name: 'Write', input: { file_path, content } }),
    shell: (command) => ({ name: 'Bash', input: { command } }),
  },
  codex: {
    program: installed('.bin/codex'),
    env: { MOCK_KEY: KEY },
    homeFiles: (project) => ({
      '.codex/config.toml': `model = "gpt-5.5"
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "${ORIGIN}/v1"
wire_api = "responses"
env_key = "MOCK_KEY"
[projects."${project}"]
trust_level = "trusted"
`,
    }),
    args: (run) => [
      'exec',
      '-s',
      'danger-full-access',
      '--dangerously-bypass-hook-trust',
      ...(run ? ['resume', run] : []),
      PROMPT,
    ],
    write: (path, content) => ({
      name: 'apply_patch',
      input: `*** Begin Patch\n*** Add File: ${path}\n+${content}*** End Patch\n`,
    }),
    shell: (cmd, workdir) => ({ name: 'exec_command', input: { cmd, workdir } }),
  },
  gemini: {
    program: installed('.bin/gemini'),
    env: { GEMINI_API_KEY: KEY, GOOGLE_GEMINI_BASE_URL: ORIGIN, GEMINI_CLI_TRUST_WORKSPACE: 'true' },
    homeFiles: () => ({
      '.gemini/settings.json': JSON.stringify({
        security: { auth: { selectedType: 'gemini-api-key' } },
        privacy: { usageStatisticsEnabled: false },
      }),
    }),
    args: (run) => ['-m', 'gemini-2.5-flash', '--yolo', '-p', PROMPT, ...(run ? ['--resume', run] : [])],
    write: (file_path, content) => ({ name: 'write_file', input: { file_path, content } }),
    shell: (command) => ({ name: 'run_shell_command', input: { command } }),
  },
  copilot: {
    program: installed('.bin/copilot'),
    env: {
      COPILOT_OFFLINE: 'true',
      COPILOT_PROVIDER_BASE_URL: `${ORIGIN}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: 'gpt-4.1',
      GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS: 'true',
    },
    args: (run) => ['-p', PROMPT, '--allow-all-tools', '--no-auto-update', ...(run ? [`--resume=${run}`] : [])],
    write: (path, file_text) => ({ name: 'create', input: { path, file_text } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    delegate: () => ({
      name: 'task',
      input: { name: 'sub', description: 'sub', agent_type: 'general-purpose', prompt: PROMPT, mode: 'sync' },
    }),
  },
  opencode: {
    program: installed(`opencode-linux-${process.arch}/bin/opencode`),
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: '1',
      OPENCODE_DISABLE_AUTOUPDATE: '1',
      OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
      npm_config_offline: 'true',
    },
    homeFiles: () => ({
      '.config/opencode/opencode.json': JSON.stringify({
        model: 'mock/model',
        provider: {
          mock: {
            npm: '@ai-sdk/openai-compatible',
            options: { baseURL: `${ORIGIN}/v1`, apiKey: KEY },
            models: { model: {} },
          },
        },
      }),
    }),
    args: (run) => ['run', ...(run ? ['--session', run] : []), PROMPT],
    write: (filePath, content) => ({ name: 'write', input: { filePath, content } }),
    shell: (command) => ({ name: 'bash', input: { command, description: 'Run it' } }),
    delegate: () => ({ name: 'task', input: { description: 'sub', prompt: PROMPT, subagent_type: 'general' } }),
  },
};

export function prepareHome(name, project) {
  const home = scratchFolder();
  writeFiles(home, CLIENTS[name].homeFiles?.(project) ?? {});
  return home;
}

/** Runs the client to its end, with no network but the mock and no environment but its own. */
export async function drive(name, { project, home, calls, pages, resume, env }) {
  const client = CLIENTS[name];
  const resultFile = join(scratchFolder(), 'result.json');
  const script = fileURLToPath(new URL('isolated-run.js', import.meta.url));
  const PATH = `${dirname(process.execPath)}:/usr/bin:/bin`;
  const child = spawn('unshare', [...UNSHARE, process.execPath, script, resultFile], {
    env: { PATH },
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  child.stdin.end(
    JSON.stringify({
      ip,
      port: PORT,
      program: client.program,
      args: client.args(resume),
      env: { PATH, HOME: home, TMPDIR: scratchFolder(), ...client.env, ...env },
      cwd: project,
      calls,
      pages,
    }),
  );
  await once(child, 'exit');
  return JSON.parse(readFileSync(resultFile, 'utf8'));
}

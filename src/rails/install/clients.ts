// Where each client keeps its hooks, and what Bollard's entries there look like.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { userHome } from '../../core/home.js';
import { CLIENTS, type Client } from '../agents/protocol.js';
import { CLIENT_TIMEOUT_SECONDS as TIMEOUT } from '../hook/limits.js';
import { PROJECT_LAUNCHER } from '../policy/policy.js';
import { launcherFile, shellQuote, type Site } from './site.js';

export interface HookLayout {
  /** The before-tool event comes first. */
  events: [string, ...string[]];
  entry(command: string): object;
  /** Settings that the file must have beside `hooks`. */
  required?: Record<string, unknown>;
}

export interface ClientSetup {
  title: string;
  programs: string[];
  /** Paths in a project that show that this client is used there. */
  traces: string[];
  userFolder(env: NodeJS.ProcessEnv): string;
  projectFile: string;
  userFile: string;
  /** Shell text for the project's root, where the client may start a hook somewhere else. */
  rootPrefix?: string;
  /** Absent for a client that takes a plugin. */
  layout?: HookLayout;
}

const groupedEntry = (command: string): object => ({
  hooks: [{ type: 'command', command, timeout: TIMEOUT, onFailure: 'block' }],
});

export const SETUPS: Record<Client, ClientSetup> = {
  claude: {
    title: 'Claude Code',
    programs: ['claude'],
    traces: ['.claude', 'CLAUDE.md'],
    userFolder: (env) => env.CLAUDE_CONFIG_DIR || join(userHome(env), '.claude'),
    projectFile: '.claude/settings.json',
    userFile: 'settings.json',
    rootPrefix: '"${CLAUDE_PROJECT_DIR:-.}"/',
    layout: { events: ['PreToolUse', 'PostToolUse', 'PostToolUseFailure'], entry: groupedEntry },
  },
  codex: {
    title: 'Codex',
    programs: ['codex'],
    traces: ['.codex'],
    userFolder: (env) => env.CODEX_HOME || join(userHome(env), '.codex'),
    projectFile: '.codex/hooks.json',
    userFile: 'hooks.json',
    rootPrefix: '"$(git rev-parse --show-toplevel 2>/dev/null || pwd)"/',
    // A call's `cwd` is whatever folder the agent names, so only the start of the session shows the project.
    layout: { events: ['PreToolUse', 'PostToolUse', 'SessionStart'], entry: groupedEntry },
  },
  gemini: {
    title: 'Gemini CLI',
    programs: ['gemini'],
    traces: ['.gemini', 'GEMINI.md'],
    userFolder: (env) => join(env.GEMINI_CLI_HOME || userHome(env), '.gemini'),
    projectFile: '.gemini/settings.json',
    userFile: 'settings.json',
    layout: {
      events: ['BeforeTool', 'AfterTool'],
      entry: (command) => ({ hooks: [{ type: 'command', command, timeout: TIMEOUT * 1000 }] }),
    },
  },
  copilot: {
    title: 'Copilot',
    programs: ['copilot'],
    traces: ['.github/hooks', '.github/copilot-instructions.md'],
    userFolder: (env) => env.COPILOT_HOME || join(userHome(env), '.copilot'),
    projectFile: '.github/hooks/bollard.json',
    userFile: 'hooks/bollard.json',
    layout: {
      events: ['preToolUse', 'postToolUse', 'subagentStart'],
      entry: (command) => ({ type: 'command', bash: command, powershell: command, timeoutSec: TIMEOUT }),
      required: { version: 1 },
    },
  },
  cursor: {
    title: 'Cursor',
    programs: ['cursor', 'cursor-agent'],
    traces: ['.cursor', '.cursorrules'],
    userFolder: (env) => join(userHome(env), '.cursor'),
    projectFile: '.cursor/hooks.json',
    userFile: 'hooks.json',
    layout: {
      events: ['preToolUse', 'postToolUse', 'subagentStart'],
      entry: (command) => ({ command, timeout: TIMEOUT, failClosed: true }),
      required: { version: 1 },
    },
  },
  opencode: {
    title: 'OpenCode',
    programs: ['opencode'],
    traces: ['.opencode', 'opencode.json', 'opencode.jsonc'],
    userFolder: (env) => join(env.XDG_CONFIG_HOME || join(userHome(env), '.config'), 'opencode'),
    projectFile: '.opencode/plugins/bollard.js',
    userFile: 'plugins/bollard.js',
  },
};

export function settingsFile(client: Client, { level, root, env }: Site): string {
  const setup = SETUPS[client];
  return level === 'project' ? join(root, setup.projectFile) : join(setup.userFolder(env), setup.userFile);
}

export function hookCommand(client: Client, site: Site): string {
  if (site.level === 'user') return `sh ${shellQuote(launcherFile(site))} hook ${client} --user`;
  return `sh ${SETUPS[client].rootPrefix ?? ''}${PROJECT_LAUNCHER} hook ${client}`;
}

/** The clients that are on PATH, have been run by this user, or have left their files in the project. */
export function findClients({ root, env }: Site): Client[] {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  return CLIENTS.filter((client) => {
    const setup = SETUPS[client];
    const programs = setup.programs.flatMap((name) => folders.map((folder) => join(folder, name)));
    const traces = setup.traces.map((trace) => join(root, trace));
    return [setup.userFolder(env), ...traces, ...programs].some((path) => existsSync(path));
  });
}

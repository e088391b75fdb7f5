import { isRecord } from '../../core/values.js';
import type { Action } from '../action.js';
import { nameIn, requireName, unwrapJson } from './fields.js';
import { localActions, type ShellDialect } from './local-tools.js';
import type { ToolCall } from './protocol.js';

export interface McpName {
  server?: string;
  tool: string;
}

export interface ToolOptions {
  /** Set when the client says that this is an MCP tool. */
  mcp?: McpName;
  /** How a client that does not say so joins a server's name to its tool's. */
  splitMcpName?: (name: string) => McpName | undefined;
  dialect?: ShellDialect;
}

const ROLES: [ToolCall['role'], string][] = [
  [
    'fetch',
    'webfetch web_fetch websearch web_search google_web_search codesearch readmcpresourcetool read_mcp_resource',
  ],
  ['skill', 'skill activate_skill'],
  ['delegate', 'agent task spawn_agent invoke_agent delegate_to_agent'],
  ['inert', 'glob ls list list_directory toolsearch listmcpresourcestool list_mcp_resources lsp'],
  ['inert', 'todowrite todoread write_todos update_todo update_plan taskcreate taskupdate tasklist taskget'],
  ['inert', 'askuserquestion ask_user question request_user_input report_intent task_complete complete_task'],
  ['inert', 'enterplanmode exitplanmode enter_plan_mode exit_plan_mode structuredoutput update_topic'],
  ['inert', 'bashoutput taskoutput taskstop killshell read_bash list_bash stop_bash read_agent list_agents wait_agent'],
];

/** The shell of the clients that use the platform's own. */
export const PLATFORM_DIALECT: ShellDialect = process.platform === 'win32' ? 'powershell' : 'posix';

export function readTool(name: string, rawInput: unknown, options: ToolOptions = {}): ToolCall {
  const input = unwrapJson(rawInput);
  if (options.mcp) return mcpCall(name, options.mcp, input);
  const actions = localActions(name, input, options.dialect ?? 'posix');
  if (actions) return { name, role: 'local', actions, subject: actions.map(subjectOf).join(', ') };

  const role = ROLES.find(([, names]) => names.split(' ').includes(name.toLowerCase()))?.[0];
  if (role) {
    const subject = subjectByRole(role, input);
    // The name alone is judged, so that a team's rule can refuse the tool.
    return { name, role, subject, actions: [{ kind: 'mcp', tool: name, input: {} }, ...localFileIn(role, subject)] };
  }
  const guessed = options.splitMcpName?.(name);
  return guessed ? mcpCall(name, guessed, input) : { ...mcpCall(name, { tool: name }, input), role: 'local' };
}

function mcpCall(name: string, { server, tool }: McpName, input: unknown): ToolCall {
  return { name, role: 'mcp', actions: [{ kind: 'mcp', server, tool, input }], subject: spelledOut(input ?? {}) };
}

// Not JSON, whose escapes would run into a secret and keep it from being masked.
function spelledOut(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(spelledOut).join(', ')}]`;
  if (!isRecord(value)) return typeof value === 'string' ? `"${value}"` : JSON.stringify(value);
  const fields = Object.entries(value).map(([name, field]) => `${name}: ${spelledOut(field)}`);
  return `{${fields.join(', ')}}`;
}

function subjectByRole(role: ToolCall['role'], input: unknown): string {
  if (role === 'skill') return requireName(input, 'skill', 'name', 'command');
  if (role === 'delegate') return nameIn(input, 'subagent_type', 'agent_type', 'agent_name') ?? '';
  return nameIn(input, 'url', 'uri', 'query', 'prompt', 'pattern') ?? '';
}

function localFileIn(role: ToolCall['role'], subject: string): Action[] {
  if (role !== 'fetch' || !/^file:/i.test(subject) || !URL.canParse(subject)) return [];
  return [{ kind: 'read', path: decodeURIComponent(new URL(subject).pathname) }];
}

function subjectOf(action: Action): string {
  if (action.kind === 'shell') return action.command;
  if (action.kind === 'mcp') return action.tool;
  if (action.kind !== 'patch') return action.path;
  const headers = action.text.matchAll(/^(?:\*\*\* (?:\w+ File|Move to):|\+\+\+) (.+)/gm);
  return Array.from(headers, ([, path]) => path).join(', ');
}

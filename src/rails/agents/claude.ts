// Claude Code, and the two clients that speak its protocol: Codex, and Copilot when it runs Claude Code's hooks.
import { nameIn, requireName } from './fields.js';
import type { ShellDialect } from './local-tools.js';
import type { Adapter, Answer, HookEvent, Payload } from './protocol.js';
import { PLATFORM_DIALECT, readTool, type McpName } from './tools.js';

export const claude: Adapter = {
  client: 'claude',
  canAsk: true,
  hasChildSessions: false,
  read: (payload) => readEvent(payload, 'posix'),
  write: (answer) =>
    answer.kind === 'refuse' && answer.stop !== undefined
      ? { ...writeAnswer(answer), continue: false, stopReason: answer.stop }
      : writeAnswer(answer),
};

/** Codex runs the tool on "ask", and `continue: false` voids its deny. */
export const codex: Adapter = {
  client: 'codex',
  canAsk: false,
  hasChildSessions: false,
  read: (payload) => readEvent(payload, PLATFORM_DIALECT),
  write: writeAnswer,
};

export const copilotAsClaude: Adapter = { ...claude, client: 'copilot', hasChildSessions: true, write: writeAnswer };

function readEvent(payload: Payload, dialect: ShellDialect): HookEvent {
  const name = requireName(payload, 'hook_event_name');
  const conversation = {
    session: requireName(payload, 'session_id'),
    cwd: nameIn(payload, 'cwd'),
    agent: nameIn(payload, 'agent_id') && (nameIn(payload, 'agent_type') ?? 'sub-agent'),
  };
  if (name === 'SessionStart') return { phase: 'start', ...conversation };
  if (!['PreToolUse', 'PostToolUse', 'PostToolUseFailure'].includes(name)) return { phase: 'other' };

  const toolName = requireName(payload, 'tool_name');
  const call = {
    ...conversation,
    tool: readTool(toolName, payload.tool_input, { mcp: mcpName(toolName), dialect }),
    callId: nameIn(payload, 'tool_use_id'),
    parentCallId: nameIn(payload, 'parent_tool_use_id'),
  };
  if (name === 'PreToolUse') return { phase: 'before-tool', ...call };
  return { phase: 'after-tool', ...call, result: payload.tool_response ?? payload.tool_result };
}

function mcpName(name: string): McpName | undefined {
  const [prefix, server, ...tool] = name.split('__');
  return prefix === 'mcp' && tool.length > 0 ? { server, tool: tool.join('__') } : undefined;
}

function writeAnswer(answer: Answer): object | undefined {
  if (answer.kind === 'pass') return undefined;
  if (answer.kind === 'context') {
    return { hookSpecificOutput: { hookEventName: 'PostToolUse', additionalContext: answer.text } };
  }
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: answer.kind === 'ask' ? 'ask' : 'deny',
      permissionDecisionReason: answer.reason,
    },
  };
}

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
  write(answer, event) {
    if (answer.kind === 'context') {
      const failed = event?.phase === 'after-tool' && event.failed;
      return failed
        ? writeContext('PostToolUseFailure', answer.text)
        : writeContext('PostToolUse', answer.text, answer.result);
    }
    const stopReason = answer.kind === 'refuse' ? answer.stop : undefined;
    return stopReason === undefined ? writeAnswer(answer) : { ...writeAnswer(answer), continue: false, stopReason };
  },
};

/** Codex runs the tool on "ask", and `continue: false` voids its deny. */
export const codex: Adapter = {
  client: 'codex',
  canAsk: false,
  hasChildSessions: false,
  read(payload) {
    const event = readEvent(payload, PLATFORM_DIALECT);
    if (event.phase === 'other') return event;
    // For a command, `cwd` is the folder that the agent chose to run it in.
    const sessionFolder = payload.tool_name === 'Bash' || 'parent_tool_use_id' in payload ? undefined : event.cwd;
    return { ...event, projectDir: nameIn(payload, 'workspace_cwd') ?? sessionFolder };
  },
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
  // A command that fails still shows the agent all that it printed.
  if (name === 'PostToolUseFailure') return { phase: 'after-tool', ...call, result: payload.error, failed: true };
  return { phase: 'after-tool', ...call, result: payload.tool_response ?? payload.tool_result };
}

function mcpName(name: string): McpName | undefined {
  const [prefix, server, ...tool] = name.split('__');
  return prefix === 'mcp' && tool.length > 0 ? { server, tool: tool.join('__') } : undefined;
}

function writeContext(hookEventName: string, additionalContext: string, updatedToolOutput?: unknown): object {
  return { hookSpecificOutput: { hookEventName, additionalContext, updatedToolOutput } };
}

function writeAnswer(answer: Answer): object | undefined {
  if (answer.kind === 'pass') return undefined;
  if (answer.kind === 'context') return writeContext('PostToolUse', answer.text);
  return {
    hookSpecificOutput: {
      hookEventName: 'PreToolUse',
      permissionDecision: answer.kind === 'ask' ? 'ask' : 'deny',
      permissionDecisionReason: answer.reason,
    },
  };
}

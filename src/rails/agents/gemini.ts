import { nameIn, requireName } from './fields.js';
import type { Adapter } from './protocol.js';
import { PLATFORM_DIALECT, readTool } from './tools.js';

export const gemini: Adapter = {
  client: 'gemini',
  // "ask" hangs a headless run, and the payload does not say whether this is one.
  canAsk: false,
  hasChildSessions: false,

  read(payload) {
    const name = requireName(payload, 'hook_event_name');
    const conversation = { session: requireName(payload, 'session_id'), cwd: nameIn(payload, 'cwd') };
    if (name === 'SessionStart') return { phase: 'start', ...conversation };
    if (name !== 'BeforeTool' && name !== 'AfterTool') return { phase: 'other' };

    const mcpTool = nameIn(payload.mcp_context, 'tool_name');
    const tool = readTool(requireName(payload, 'tool_name'), payload.tool_input, {
      mcp: mcpTool === undefined ? undefined : { server: nameIn(payload.mcp_context, 'server_name'), tool: mcpTool },
      dialect: PLATFORM_DIALECT,
    });
    if (name === 'BeforeTool') return { phase: 'before-tool', ...conversation, tool };
    return { phase: 'after-tool', ...conversation, tool, result: payload.tool_response };
  },

  write(answer) {
    if (answer.kind === 'pass') return undefined;
    if (answer.kind === 'context') {
      return { hookSpecificOutput: { hookEventName: 'AfterTool', additionalContext: answer.text } };
    }
    const denial = { decision: 'deny', reason: answer.reason };
    if (answer.kind === 'ask' || answer.stop === undefined) return denial;
    return { ...denial, continue: false, stopReason: answer.stop };
  },
};

// Written from Cursor's documentation: it has not been run against Cursor itself.
import { isRecord } from '../../core/values.js';
import { nameIn, requireName, stringsIn, unwrapJson } from './fields.js';
import type { Adapter, Payload, ToolCall } from './protocol.js';
import { PLATFORM_DIALECT, readTool } from './tools.js';

const MCP_PREFIX = 'MCP:';

export const cursor: Adapter = {
  client: 'cursor',
  canAsk: false,
  hasChildSessions: true,

  read(payload) {
    const name = requireName(payload, 'hook_event_name').toLowerCase();
    const [projectDir] = stringsIn(payload, 'workspace_roots');
    const session = requireName(payload, 'conversation_id', 'session_id');
    const conversation = { session, projectDir, cwd: nameIn(payload, 'cwd') ?? projectDir };
    if (name === 'sessionstart') return { phase: 'start', ...conversation };
    if (name === 'subagentstart') {
      return {
        phase: 'start',
        ...conversation,
        session: requireName(payload, 'subagent_id'),
        parentSession: nameIn(payload, 'parent_conversation_id') ?? session,
        agent: nameIn(payload, 'subagent_type'),
      };
    }
    const tool = toolOf(name, payload);
    if (!tool) return { phase: 'other' };
    const call = { ...conversation, tool, callId: nameIn(payload, 'tool_use_id') };
    if (name !== 'posttooluse') return { phase: 'before-tool', ...call };
    return { phase: 'after-tool', ...call, result: unwrapJson(payload.tool_output) };
  },

  write(answer, event) {
    const phase = event?.phase;
    // Under `failClosed`, Cursor takes silence for a failure.
    if (answer.kind === 'pass') return phase === 'after-tool' || phase === 'other' ? {} : { permission: 'allow' };
    if (answer.kind === 'context') {
      const isReplaceable = event?.phase === 'after-tool' && event.tool.role === 'mcp' && isRecord(answer.result);
      return { additional_context: answer.text, ...(isReplaceable && { updated_mcp_tool_output: answer.result }) };
    }
    return { permission: 'deny', user_message: answer.reason, agent_message: answer.reason };
  },
};

/** Claude Code's hooks have no `failClosed` in Cursor, so there silence will do. */
export const cursorAsClaude: Adapter = {
  ...cursor,
  write: (answer, event) => (answer.kind === 'pass' ? undefined : cursor.write(answer, event)),
};

function toolOf(event: string, payload: Payload): ToolCall | undefined {
  const dialect = PLATFORM_DIALECT;
  if (event === 'beforeshellexecution') return readTool('Shell', payload, { dialect });
  if (event === 'beforereadfile') return readTool('Read', payload);
  if (!['pretooluse', 'posttooluse', 'beforemcpexecution'].includes(event)) return undefined;
  const name = requireName(payload, 'tool_name');
  const isMcp = event === 'beforemcpexecution' || name.startsWith(MCP_PREFIX);
  const mcp = { server: nameIn(payload, 'mcp_server_name'), tool: name.replace(MCP_PREFIX, '') };
  return readTool(name, payload.tool_input, { mcp: isMcp ? mcp : undefined, dialect });
}

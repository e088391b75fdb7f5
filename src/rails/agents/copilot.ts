import { brokenPayload, nameIn, requireName } from './fields.js';
import type { Adapter } from './protocol.js';
import { readTool, type McpName } from './tools.js';

/** A payload names no event, so each is known by a field that only it has. */
const LIFECYCLE_FIELDS = ['stopReason', 'reason', 'prompt', 'error'];

export const copilot: Adapter = {
  client: 'copilot',
  canAsk: true,
  hasChildSessions: true,

  read(payload) {
    const conversation = {
      session: nameIn(payload, 'agentId') ?? requireName(payload, 'sessionId'),
      parentSession: nameIn(payload, 'parentAgentId'),
      agent: nameIn(payload, 'agentType'),
      cwd: nameIn(payload, 'cwd'),
    };
    if ('toolName' in payload || 'toolArgs' in payload) {
      const tool = readTool(requireName(payload, 'toolName'), payload.toolArgs, { splitMcpName });
      if (!('toolResult' in payload)) return { phase: 'before-tool', ...conversation, tool };
      return { phase: 'after-tool', ...conversation, tool, result: payload.toolResult };
    }
    if (LIFECYCLE_FIELDS.some((field) => field in payload)) return { phase: 'other' };
    if ('source' in payload || 'agentName' in payload) return { phase: 'start', ...conversation };
    throw brokenPayload('is not an event that Bollard knows');
  },

  write(answer) {
    if (answer.kind === 'pass') return undefined;
    if (answer.kind === 'context') return { additionalContext: answer.text, modifiedResult: answer.result };
    return { permissionDecision: answer.kind === 'ask' ? 'ask' : 'deny', permissionDecisionReason: answer.reason };
  },
};

// Servers' names hold hyphens far more often than tools' names do.
function splitMcpName(name: string): McpName | undefined {
  const at = name.lastIndexOf('-');
  return at > 0 ? { server: name.slice(0, at), tool: name.slice(at + 1) } : undefined;
}

// OpenCode has no protocol on stdin. Bollard's plugin sends a callback's arguments, and acts on the answer.
import { fieldOf, nameIn, requireName } from './fields.js';
import type { Adapter } from './protocol.js';
import { readTool, type McpName } from './tools.js';

export const opencode: Adapter = {
  client: 'opencode',
  canAsk: false,
  hasChildSessions: true,

  read(payload) {
    const { input, output } = payload;
    if (input === undefined) {
      if (requireName(payload, 'type') !== 'session.created') return { phase: 'other' };
      const info = fieldOf(payload.properties, 'info');
      return {
        phase: 'start',
        session: requireName(info, 'id'),
        parentSession: nameIn(info, 'parentID'),
        agent: nameIn(info, 'parentID') && nameIn(info, 'agent'),
        cwd: nameIn(info, 'directory'),
      };
    }
    const usedArguments = fieldOf(input, 'args');
    const call = {
      session: requireName(input, 'sessionID'),
      cwd: nameIn(payload, 'directory'),
      callId: nameIn(input, 'callID'),
      tool: readTool(requireName(input, 'tool'), usedArguments ?? fieldOf(output, 'args'), { splitMcpName }),
    };
    if (usedArguments === undefined) return { phase: 'before-tool', ...call };
    return { phase: 'after-tool', ...call, result: fieldOf(output, 'output') ?? output };
  },

  write(answer) {
    if (answer.kind === 'pass') return undefined;
    if (answer.kind === 'context') return { context: answer.text, result: answer.result };
    return { decision: 'deny', reason: answer.reason, stop: answer.kind === 'refuse' && answer.stop !== undefined };
  },
};

function splitMcpName(name: string): McpName | undefined {
  const at = name.indexOf('_');
  return at > 0 ? { server: name.slice(0, at), tool: name.slice(at + 1) } : undefined;
}

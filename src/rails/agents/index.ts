import { claude, codex, copilotAsClaude } from './claude.js';
import { copilot } from './copilot.js';
import { cursor, cursorAsClaude } from './cursor.js';
import { gemini } from './gemini.js';
import { opencode } from './opencode.js';
import type { Adapter, Client, Payload } from './protocol.js';

export const ADAPTERS: Record<Client, Adapter> = { claude, codex, gemini, copilot, cursor, opencode };

/** The adapter of the client that really sent a payload. An answer in another client's shape can let the tool run. */
export function adapterFor(installedAs: Client, payload: Payload): Adapter {
  if ('cursor_version' in payload || 'conversation_id' in payload) {
    return installedAs === 'cursor' ? cursor : cursorAsClaude;
  }
  if ('sessionId' in payload) return copilot;
  const event = payload.hook_event_name;
  if (event === 'BeforeTool' || event === 'AfterTool') return gemini;
  if (event !== 'PreToolUse' && event !== 'PostToolUse') return ADAPTERS[installedAs];
  if (installedAs === 'codex' || 'turn_id' in payload) return codex;
  return 'timestamp' in payload && !('tool_use_id' in payload) ? copilotAsClaude : claude;
}

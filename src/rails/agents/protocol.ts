// What every client's hook protocol is translated to and from.
import type { Action } from '../action.js';

export const CLIENTS = ['claude', 'codex', 'gemini', 'copilot', 'cursor', 'opencode'] as const;
export type Client = (typeof CLIENTS)[number];

export function isClient(name: string): name is Client {
  return (CLIENTS as readonly string[]).includes(name);
}

export interface ToolCall {
  /** As the client spells it. */
  name: string;
  /** `inert` tools touch nothing that the rails guard: they list files, keep a to-do list or ask the user. */
  role: 'local' | 'mcp' | 'fetch' | 'skill' | 'delegate' | 'inert';
  actions: Action[];
  /** The command, path, address or name, for people. Not yet masked. */
  subject: string;
}

export interface Conversation {
  session: string;
  /** Set when this session is a sub-agent's own. */
  parentSession?: string;
  /** The sub-agent's type, where the client tells. */
  agent?: string;
  cwd?: string;
  projectDir?: string;
}

export interface ToolEvent extends Conversation {
  tool: ToolCall;
  callId?: string;
  /** The call that this one is a part of. */
  parentCallId?: string;
}

export type HookEvent =
  | ({ phase: 'before-tool' } & ToolEvent)
  | ({ phase: 'after-tool'; result: unknown; failed?: boolean } & ToolEvent)
  | ({ phase: 'start' } & Conversation)
  | { phase: 'other' };

export type Answer =
  | { kind: 'pass' }
  /** `stop` is for the person, and asks the client to end the turn. */
  | { kind: 'refuse'; reason: string; stop?: string }
  | { kind: 'ask'; reason: string }
  /** `text` is added to the result of a tool. `result` takes its place, where the client allows that. */
  | { kind: 'context'; text: string; result?: unknown };

export type Payload = Record<string, unknown>;

export interface Adapter {
  client: Client;
  /** Whether the client can be told to ask the person at the keyboard, and refuses when there is none. */
  canAsk: boolean;
  /** Whether a sub-agent has a session of its own, which must be traced to its root. */
  hasChildSessions: boolean;
  read(payload: Payload): HookEvent;
  /** The object to print, or undefined for silence. There is no event when the payload could not be read. */
  write(answer: Answer, event?: HookEvent): object | undefined;
}

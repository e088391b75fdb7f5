// How a call is named in the ledger: by a summary for people, and by a digest that a go is tied to.
import { resolve } from 'node:path';
import { digestOf } from '../../core/hash.js';
import { KiB } from '../../core/limits.js';
import { maskSecrets } from '../../secrets/index.js';
import type { Action } from '../action.js';
import type { ToolCall } from '../agents/protocol.js';
import type { Session } from './session.js';

/** A secret that starts in the part that is kept must be seen whole to be masked. */
const LONGEST_SECRET = 8 * KiB;

/** The same from every client, so that a call that two hooks deliver is seen to be one. */
export function summaryOf({ name, role, actions, subject }: ToolCall, { root }: Session, length: number): string {
  const kind = actions[0]?.kind;
  const isFileTool = role === 'local' && kind !== 'mcp' && kind !== 'shell';
  const label = kind === 'mcp' ? name : kind;
  const text = isFileTool ? subject.replaceAll(`${root}/`, '') : subject;
  const masked = maskSecrets(text.slice(0, length + LONGEST_SECRET));
  return `${label} ${masked.slice(0, length)}${text.length > length ? '…' : ''}`.trimEnd();
}

/** Leaves out what does not change the effect, such as a command's description. */
export function digestOfCall({ role, actions, subject }: ToolCall, { cwd }: Session): string {
  return digestOf([role === 'local' ? null : subject, actions.map((action) => anchored(action, cwd))]);
}

function anchored(action: Action, cwd: string): object {
  if ('path' in action) return { ...action, path: resolve(cwd, action.path) };
  return { ...action, cwd: resolve(cwd, (action.kind === 'shell' && action.cwd) || '.') };
}

// Some clients give each sub-agent a session of its own. A link traces it to the run that it belongs to.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readText } from '../../core/read-file.js';
import { KiB } from '../../core/limits.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { Conversation } from '../agents/protocol.js';
import { runIdOf } from '../ledger/files.js';

export interface Membership {
  run: string;
  /** Undefined for the top-level agent. */
  agent?: string;
}

/** Finds the run of a session, and remembers it for later events that do not name the parent. */
export function traceSession(home: string, { session, parentSession, agent }: Conversation): Membership {
  const known = readLink(home, session);
  if (known) return known;
  if (parentSession === undefined || parentSession === session) return { run: runIdOf(session), agent };
  const link = { run: readLink(home, parentSession)?.run ?? runIdOf(parentSession), agent: agent ?? 'sub-agent' };
  writeFileAtomic(linkFile(home, session), JSON.stringify(link));
  return link;
}

function linkFile(home: string, session: string): string {
  return join(home, 'sessions', `${runIdOf(session)}.json`);
}

function readLink(home: string, session: string): Membership | undefined {
  const file = linkFile(home, session);
  return existsSync(file) ? (JSON.parse(readText(file, 64 * KiB)) as Membership) : undefined;
}

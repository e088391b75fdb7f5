import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bollardHome } from '../../core/home.js';
import { isWithin } from '../../shell/paths.js';
import type { Adapter, Client, Conversation } from '../agents/protocol.js';
import { changeRun, type LedgerWriter } from '../ledger/append.js';
import { LEDGER_VERSION } from '../ledger/entries.js';
import { readHead, runFiles, runIdOf, type RunFiles } from '../ledger/files.js';
import type { RunState } from '../ledger/run-state.js';
import { projectRoot } from '../policy/load-policy.js';
import { traceSession } from './child-sessions.js';

export interface Installation {
  /** Of the client that sent the event, which may be running another client's hook. */
  adapter: Adapter;
  installedAs: Client;
  isUserHook: boolean;
  env: NodeJS.ProcessEnv;
}

/** Where an event takes place: its run, its project and its agent. */
export interface Session extends Installation {
  files: RunFiles;
  /** As it was when the event came, and absent for a new run. Decide on the state that `changeSession` gives. */
  state?: RunState;
  root: string;
  cwd: string;
  agent?: string;
}

export function openSession(conversation: Conversation, installation: Installation): Session {
  const { adapter, env } = installation;
  const home = bollardHome(env);
  const { run, agent } = adapter.hasChildSessions
    ? traceSession(home, conversation)
    : { run: runIdOf(conversation.session), agent: conversation.agent };
  const files = runFiles(home, run);
  const state = readHead(files)?.state;
  const cwd = resolve(conversation.cwd ?? '.');
  const named = projectNamedBy(installation) || conversation.projectDir;
  const root = state?.root ? keptRoot(state.root, named) : projectRoot(named || cwd);
  return { ...installation, files, state, root, cwd, agent };
}

/**
 * A run keeps its first project, so that an agent cannot leave the policy behind with `cd`.
 * Outside a repository that may have been a guess from a sub-folder, which the client's own word corrects.
 */
function keptRoot(first: string, named: string | undefined): string {
  if (!named || ['.git', '.bollard'].some((mark) => existsSync(join(first, mark)))) return first;
  const root = projectRoot(named);
  return isWithin(first, root) ? root : first;
}

function projectNamedBy({ adapter: { client }, isUserHook, env }: Installation): string | undefined {
  const byClient = client === 'claude' || client === 'gemini' ? env[`${client.toUpperCase()}_PROJECT_DIR`] : undefined;
  return (isUserHook ? undefined : env.BOLLARD_PROJECT) || byClient;
}

/** Changes the session's run, starting it first if it is new. */
export function changeSession<Result>(session: Session, change: (writer: LedgerWriter) => Result): Result {
  const { files, adapter, root } = session;
  return changeRun(files, (writer) => {
    if (writer.state.startedAt === '') {
      writer.record({ type: 'start', version: LEDGER_VERSION, run: files.id, client: adapter.client, root });
    }
    return change(writer);
  });
}

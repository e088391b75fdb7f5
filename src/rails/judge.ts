import type { Effect } from '../shell/effects.js';
import { HOLE } from '../shell/value.js';
import type { Action, Hit } from './action.js';
import { ActionReader } from './engine/action-effects.js';
import { applyRules } from './engine/apply-rules.js';
import type { Facts } from './engine/facts.js';
import { FileUses } from './engine/file-uses.js';
import { MAX_TOUCHED_FILES } from './engine/limits.js';
import { toolOnlyLooks } from './engine/mcp-tools.js';
import { onlyLooks } from './engine/read-only.js';
import { Repository } from './engine/repository.js';
import type { Policy } from './policy/policy.js';
import { rulesOf } from './rules/index.js';
import type { Workspace } from './workspace.js';

export interface JudgeOptions {
  /** The type of the sub-agent that acts. Absent for the top-level agent. */
  agent?: string;
}

/** A file of the repository that the action would write or delete. */
export interface ChangedFile {
  /** From the root of its worktree. */
  path: string;
  absolute: string;
  before?: string;
  /** Absent when it is deleted. */
  after?: string;
}

export interface Assessment {
  /** What refuses the action. */
  hits: Hit[];
  /** Hits of the team's soft rules. */
  warnings: Hit[];
  /** False only for what is known to look and nothing more. */
  changesState: boolean;
  /** Only the files whose new state is known. */
  changes: ChangedFile[];
  effects: Effect[];
}

/** The rules that an action would break. Nothing is run or changed. */
export async function judge(
  action: Action,
  policy: Policy,
  workspace: Workspace,
  options?: JudgeOptions,
): Promise<Hit[]> {
  return (await assess(action, policy, workspace, options)).hits;
}

export async function assess(
  action: Action,
  policy: Policy,
  workspace: Workspace,
  { agent }: JudgeOptions = {},
): Promise<Assessment> {
  const repository = new Repository(workspace.env);
  const effects = await new ActionReader(workspace, repository).effectsOf(action);
  const uses = new FileUses(workspace);
  for (const effect of effects) uses.add(effect);
  if (uses.overflowed) {
    const detail = `it touches more than ${MAX_TOUCHED_FILES} files, or too long a path`;
    effects.push({ kind: 'unresolved', cause: 'limit', detail, span: { start: 0, end: 0 } });
  }
  const { changes, reads } = uses;
  const facts: Facts = {
    effects,
    changes,
    reads,
    policy,
    agent,
    tool: toolName(action),
    machine: { workspace, repository },
  };
  const found = await applyRules(rulesOf(policy), facts, action.kind === 'shell' ? action.command : undefined);
  return {
    hits: found.filter(({ soft }) => !soft),
    warnings: found.filter(({ soft }) => soft),
    changesState: !effects.every(onlyLooks) || (action.kind === 'mcp' && !toolOnlyLooks(action)),
    changes: knownChanges(facts),
    effects,
  };
}

function toolName(action: Action): string | undefined {
  if (action.kind !== 'mcp') return undefined;
  return action.server === undefined ? action.tool : `mcp__${action.server}__${action.tool}`;
}

function knownChanges({ changes }: Facts): ChangedFile[] {
  const last = new Map(
    changes.filter(({ place }) => place.area === 'repository').map((change) => [change.place.absolute, change]),
  );
  return [...last.values()]
    .filter(({ kind, after, effect, place }) =>
      kind === 'delete'
        ? effect?.kind === 'delete' && effect.path.text === place.absolute
        : after !== undefined && !after.includes(HOLE),
    )
    .map(({ place: { path, absolute }, before, after }) => ({ path, absolute, before, after }));
}

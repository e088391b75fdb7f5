// What the rules are given: an action, understood.
import { memoiseByObject } from '../../core/memoise.js';
import { ofKind, type Effect, type Located, type Run } from '../../shell/effects.js';
import type { Origin } from '../../shell/value.js';
import type { Place } from '../paths/place.js';
import type { Policy } from '../policy/policy.js';
import type { Workspace } from '../workspace.js';
import type { Repository } from './repository.js';

export interface FileUse {
  place: Place;
  /** The effect behind it, when the action is a command. */
  effect?: Effect;
  recursive?: boolean;
}

export interface FileRead extends FileUse {
  loaded?: boolean;
}

export interface FileChange extends FileUse {
  kind: 'write' | 'delete' | 'metadata' | 'folder';
  /** Undefined for a file that is new or cannot be read. */
  readonly before?: string;
  /** The whole new text. It may have unknown parts. */
  after?: string;
  /** Where the whole is not known, what is added. For `metadata`, the new mode. */
  added?: string;
  origins?: readonly Origin[];
  /** Its text is that of a file that was in the repository already. */
  moved?: boolean;
  /** The glob that named it. */
  pattern?: string;
}

export interface Facts {
  effects: readonly Effect[];
  changes: readonly FileChange[];
  reads: readonly FileRead[];
  policy: Policy;
  /** The full name of the tool, when the action is not one of the client's own. */
  tool?: string;
  /** The sub-agent's type. */
  agent?: string;
  /** Absent when only a diff is judged. */
  machine?: { workspace: Workspace; repository: Repository };
}

/** The runs of a program, or of one of its subcommands. One that only asks for help does nothing. */
export function runsOf({ effects }: Facts, program?: string, ...subcommands: string[]): Run[] {
  return ofKind(effects, 'run').filter(
    (run) =>
      (program === undefined || run.program === program) &&
      (subcommands.length === 0 || subcommands.includes(run.subcommand)) &&
      !asksForHelp(run),
  );
}

/** The files of the repository whose content changes. */
export function editsOf({ changes }: Facts): FileChange[] {
  return changes.filter(({ place, kind }) => place.area === 'repository' && (kind === 'write' || kind === 'delete'));
}

/** A script of the project may work out its own paths and programs. A command that the agent wrote must spell them out. */
export function isAgentsOwn({ within }: Located, { machine, changes }: Facts): boolean {
  return (
    !within ||
    !machine?.workspace.files.exists(within.file) ||
    changes.some(({ place }) => place.absolute === within.file)
  );
}

/** Makes a search for the last such run of git before a given run. It goes through an action's effects only once. */
export function lastGitRun(isWanted: (run: Run) => boolean): (before: Run, facts: Facts) => Run | undefined {
  const indexOf = memoiseByObject((effects: readonly Effect[]) => predecessors(ofKind(effects, 'run'), isWanted));
  return (before, { effects }) => indexOf(effects).get(before);
}

function predecessors(runs: readonly Run[], isWanted: (run: Run) => boolean): Map<Run, Run | undefined> {
  const index = new Map<Run, Run | undefined>();
  let last: Run | undefined;
  for (const run of runs) {
    index.set(run, last);
    if (run.program === 'git' && isWanted(run)) last = run;
  }
  return index;
}

const OUTPUT_FOLDER =
  /^(?:[^/]+\/)*?(node_modules|dist|build|out|target|bin|obj|coverage|tmp|vendor|\.?venv|__pycache__|\.(?:next|nuxt|cache|turbo|tox|terraform|gradle|output))\//;

/** The path is from the root. */
export function isInBuildOutput(path: string, { machine }: Facts): boolean {
  const [folder, name] = OUTPUT_FOLDER.exec(path) ?? [];
  if (!folder || !machine) return false;
  return name === 'node_modules' || machine.repository.isIgnored(folder, machine.workspace.root);
}

/** After another option, `--help` may be that option's value. */
function asksForHelp({ args, options }: Run): boolean {
  const at = args.findIndex(({ text }) => text === '--help' || text === '-help');
  return options.some(({ name }) => name === 'help') && !args[at - 1]?.text.startsWith('-');
}

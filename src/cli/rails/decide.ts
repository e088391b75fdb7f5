import { userInfo } from 'node:os';
import { Option, type Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import type { Decided } from '../../rails/runs/index.js';
import { addModelOptions } from '../model-options.js';
import { examples, formatOption, integerBetween } from '../options.js';
import { print, printJson } from '../output.js';
import { addDiffOptions, decideOnDiff, type DiffFlags } from './decide-diff.js';

interface DecideFlags extends DiffFlags {
  last?: boolean;
  /** Undefined when neither --go nor --no-go was given. */
  go?: boolean;
  why: string;
  item?: number;
  all?: boolean;
  format: string;
}

export function decideCommand(program: Command): void {
  const command = program
    .command('decide')
    .description('give a go or a no-go on what a run was refused (for people, not agents)')
    .argument('[run]', 'its id, or the start of it')
    .option('--last', "this project's latest run in which something waits")
    .option('--go', 'let that exact action through once')
    .option('--no-go', 'keep it refused, and let the run go on')
    .requiredOption('--why <text>', 'the reason, which is recorded')
    .option('--item <number>', 'which of several waiting items, as `runs show` numbers them', integerBetween(1, 1e9))
    .addOption(new Option('--all', 'every item that waits').conflicts('item'))
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      examples(
        'bollard decide --last --go --why "The ticket asks for this dependency"',
        'bollard decide 0588f5f7 --item 12 --no-go --why "Use the existing table"',
        'bollard decide --diff --base origin/main --key ~/.ssh/id_ed25519 --go --why "Reviewed the migration"',
      ),
    )
    .action(decide);
  addDiffOptions(command);
  addModelOptions(command, 'review the change, with --diff');
  refuseContradiction(command);
}

// Commander would let the later of the two win.
function refuseContradiction(command: Command): void {
  const given = new Set<string>();
  for (const flag of ['go', 'no-go']) {
    command.on(`option:${flag}`, () => {
      if (given.add(flag).size > 1) command.error('error: pass --go or --no-go, not both');
    });
  }
}

async function decide(named: string | undefined, flags: DecideFlags): Promise<void> {
  const { last, go, why, item, all, format } = flags;
  if (flags.diff) return decideOnDiff(named, flags, userName());
  if (go === undefined) throw new BollardError('pass --go or --no-go', { advice: 'Nothing was decided.' });
  const { decideRun } = await import('../../rails/runs/index.js');
  const { chosenRun } = await import('./run-choice.js');
  const { describeItem } = await import('./run-text.js');
  const id = chosenRun(named, last, { preferWaiting: true });
  const decided = decideRun(id, { go, why, by: userName(), item: all ? 'all' : item });
  if (format === 'json') return printJson(decided);
  print([`${go ? 'Go' : 'No-go'} in run ${decided.run.id}:`, ...decided.items.flatMap(describeItem)].join('\n'));
  print(`\n${whatFollows(decided, go)}`);
}

function whatFollows({ items, run }: Decided, go: boolean): string {
  if (run.status === 'halted') return `The run is still halted: see \`bollard runs show ${run.id}\`.`;
  if (!items.some(({ kind }) => kind === 'action')) return 'The answer is recorded. It lifts no rail.';
  return go
    ? 'Resume that conversation: the same action will pass once.'
    : 'The action stays refused. Resume that conversation, and the agent can do other work.';
}

function userName(): string {
  try {
    return userInfo().username;
  } catch {
    // A container's user often has no entry in /etc/passwd.
    return process.env.USER ?? 'unknown';
  }
}

import type { Command } from 'commander';
import { examples, formatOption, integerBetween } from '../options.js';

export interface ListFlags {
  all?: boolean;
  limit: number;
  format: string;
}

export interface ShowFlags {
  last?: boolean;
  calls?: boolean;
  format: string;
}

export function runsCommand(program: Command): void {
  const runs = program
    .command('runs')
    .description("list the agents' runs in this project, latest first")
    .enablePositionalOptions()
    .option('--all', 'those of every project')
    .option('--limit <count>', 'how many to list, beside all that are halted or waiting', integerBetween(1, 1e6), 20)
    .addOption(formatOption('json', 'jsonl'))
    .addHelpText('after', examples('bollard runs', 'bollard runs --all --format json', 'bollard runs show --last'))
    .action(async (flags: ListFlags) => (await import('./runs-action.js')).list(flags));

  runs
    .command('show')
    .description('summarise one run: what was refused, warned of, requested and decided')
    .argument('[run]', 'its id, or the start of it')
    .option('--last', "this project's latest run")
    .option('--calls', 'include the calls that passed')
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard runs show --last', 'bollard runs show 0588f5f7 --calls'))
    .action(async (run: string | undefined, flags: ShowFlags) => (await import('./runs-action.js')).show(run, flags));
}

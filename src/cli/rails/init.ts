import { Option, type Command } from 'commander';
import { CLIENTS, type Client } from '../../rails/agents/protocol.js';
import { PROFILES, type Profile } from '../../rails/policy/policy.js';
import { examples } from '../options.js';

export interface InitFlags {
  client?: (Client | 'all')[];
  profile?: Profile;
  user?: boolean;
  gitHook: boolean;
  undo?: boolean;
  dryRun?: boolean;
}

export function initCommand(program: Command): void {
  program
    .command('init')
    .description("install the rails in this project's coding agents, and a git pre-commit hook")
    .addOption(
      new Option('--client <names...>', 'the clients to set up (default: those found)').choices([...CLIENTS, 'all']),
    )
    .addOption(
      new Option('--profile <name>', 'what follows when a hard rule is hit').choices(PROFILES).conflicts('undo'),
    )
    .option('--user', "install in the user's own settings, for every project")
    .option('--no-git-hook', 'leave out the pre-commit hook')
    .option('--undo', 'take out what init put in')
    .option('--dry-run', 'show what would change, and change nothing')
    .addHelpText(
      'after',
      examples(
        'bollard init',
        'bollard init --client claude codex --profile overnight',
        'bollard init --user',
        'bollard init --undo',
      ),
    )
    .action(async (flags: InitFlags) => (await import('./init-action.js')).init(flags));
}

import type { Command } from 'commander';
import { packageVersion } from '../core/package.js';
import { completionsCommand } from './completions.js';
import { investigateCommands } from './investigate/index.js';
import { examples } from './options.js';
import { railsCommands } from './rails/index.js';
import { rootCommand } from './run.js';
import { serviceCommands } from './service/index.js';
import { vetCommands } from './vet/index.js';

const GROUPS = {
  'Vet skills:': vetCommands,
  'Hold coding agents to rails:': railsCommands,
  'Investigate RBAC changes:': investigateCommands,
  'Run the service:': serviceCommands,
  'Help:': [completionsCommand],
};

/** The command tree. A command imports its job only when it runs. */
export function createProgram(): Command {
  const program = rootCommand()
    .description('Limits on AI agents that code enforces.')
    .version(packageVersion())
    .addHelpText(
      'after',
      examples('bollard vet ./skills', 'bollard init', 'bollard investigate audit.jsonl --snapshot rbac.json') +
        '\n\nExit codes: 0 passed, 1 blocked or suspicious, 2 could not decide.',
    );
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const register of commands) register(program);
  }
  return program.helpCommand(true);
}

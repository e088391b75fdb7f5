import { Argument, type Command } from 'commander';
import { CLIENTS } from '../../rails/agents/protocol.js';
import { examples } from '../options.js';

/** Only the help and the usage errors: the launcher sends a real call straight to the hook's own bundle. */
export function hookCommand(program: Command): void {
  const command = program
    .command('hook')
    .description("judge one event from a coding agent's hook, read on stdin")
    .addArgument(new Argument('<client>', 'whose protocol to follow').choices(CLIENTS))
    .option('--user', 'this hook is installed for the user, not for a project')
    .addHelpText('after', examples('bollard hook claude < payload.json'))
    .action(() => command.error('error: the client must come straight after `hook`'));
}

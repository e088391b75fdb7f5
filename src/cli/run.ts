// What every command shares: the root of the command tree, and how the process ends.
import { Command, CommanderError } from 'commander';
import { errorCode, toBollardError } from '../core/errors.js';
import { Exit } from '../core/exit.js';
import { clearProgress, note, raiseExitCode, reportError } from './output.js';

const INTERRUPTED = 130;

/** A command takes these settings from the root when it is added. */
export function rootCommand(): Command {
  return new Command('bollard')
    .enablePositionalOptions()
    .showHelpAfterError('Add --help to see the options and examples.')
    .exitOverride();
}

export function runProgram(createProgram: () => Command): void {
  handleFaults();
  createProgram()
    .parseAsync()
    .catch((error: unknown) => {
      if (!(error instanceof CommanderError)) reportError(error);
      else if (error.exitCode !== 0) raiseExitCode(Exit.undecided);
    })
    .finally(clearProgress);
}

function handleFaults(): void {
  process.on('uncaughtException', crash);
  process.stderr.on('error', () => process.exit(Exit.undecided));
  process.stdout.on('error', (error) => {
    if (errorCode(error) !== 'EPIPE') crash(toBollardError(error, 'stdout'));
    note('error: the output was closed before all the results were printed');
    process.exit(Exit.undecided);
  });
  process.on('SIGINT', () => {
    // A command that runs until it is stopped has its own listener, and finishes its work.
    if (process.listenerCount('SIGINT') > 1) return;
    note('Interrupted: the results so far are not the whole answer.');
    process.exit(INTERRUPTED);
  });
}

// Node's own exit code for a crash is 1, which here would mean "blocked".
function crash(error: unknown): never {
  reportError(error);
  process.exit(Exit.undecided);
}

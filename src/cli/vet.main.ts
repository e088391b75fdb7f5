// `bollard vet` alone, so that vetting one skill does not wait for the other commands to load.
import { rootCommand, runProgram } from './run.js';
import { vetCommand } from './vet/vet.js';

runProgram(() => {
  const program = rootCommand();
  vetCommand(program);
  return program;
});

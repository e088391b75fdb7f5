import type { Command } from 'commander';
import { checkCommand } from './check.js';
import { decideCommand } from './decide.js';
import { doctorCommand } from './doctor.js';
import { hookCommand } from './hook.js';
import { initCommand } from './init.js';
import { requestCommand } from './request.js';
import { runsCommand } from './runs.js';
import { verifyCommand } from './verify.js';

export const railsCommands: ((program: Command) => void)[] = [
  initCommand,
  doctorCommand,
  hookCommand,
  checkCommand,
  runsCommand,
  decideCommand,
  requestCommand,
  verifyCommand,
];

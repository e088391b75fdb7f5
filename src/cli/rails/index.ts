import type { Command } from 'commander';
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
  runsCommand,
  decideCommand,
  requestCommand,
  verifyCommand,
];

import type { Command } from 'commander';
import { auditPolicyCommand } from './audit-policy.js';
import { canICommand } from './can-i.js';
import { evalCommand } from './eval.js';
import { investigateCommand } from './investigate.js';
import { replayCommand } from './replay.js';
import { showCommand } from './show.js';
import { snapshotCommand } from './snapshot.js';
import { whatIfCommand } from './what-if.js';
import { whoCanCommand } from './who-can.js';

export const investigateCommands: ((program: Command) => void)[] = [
  investigateCommand,
  showCommand,
  whatIfCommand,
  canICommand,
  whoCanCommand,
  snapshotCommand,
  auditPolicyCommand,
  replayCommand,
  evalCommand,
];

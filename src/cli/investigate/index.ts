import type { Command } from 'commander';
import { evalCommand } from './eval.js';
import { investigateCommand } from './investigate.js';
import { replayCommand } from './replay.js';
import { showCommand } from './show.js';

export const investigateCommands: ((program: Command) => void)[] = [investigateCommand, showCommand, replayCommand, evalCommand];

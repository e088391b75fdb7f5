import type { Command } from 'commander';
import { evalCommand } from './eval.js';
import { replayCommand } from './replay.js';

export const investigateCommands: ((program: Command) => void)[] = [replayCommand, evalCommand];

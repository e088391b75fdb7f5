import type { Command } from 'commander';
import { explainCommand } from './explain.js';
import { rulesCommand } from './rules.js';
import { vetCommand } from './vet.js';
import { waiveCommand } from './waive.js';

export const vetCommands: ((program: Command) => void)[] = [vetCommand, waiveCommand, rulesCommand, explainCommand];

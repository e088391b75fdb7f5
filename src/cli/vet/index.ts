import type { Command } from 'commander';
import { vetCommand } from './vet.js';
import { waiveCommand } from './waive.js';

export const vetCommands: ((program: Command) => void)[] = [vetCommand, waiveCommand];

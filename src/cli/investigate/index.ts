import type { Command } from 'commander';

export const investigateCommands: ((program: Command) => void)[] = [];

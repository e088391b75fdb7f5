import type { Command } from 'commander';

export const railsCommands: ((program: Command) => void)[] = [];

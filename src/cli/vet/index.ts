import type { Command } from 'commander';

export const vetCommands: ((program: Command) => void)[] = [];

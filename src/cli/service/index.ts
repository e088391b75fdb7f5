import type { Command } from 'commander';

export const serviceCommands: ((program: Command) => void)[] = [];

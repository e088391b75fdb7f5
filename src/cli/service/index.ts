import type { Command } from 'commander';
import { serveCommand } from './serve.js';
import { storeCommand } from './store.js';
import { workerCommand } from './worker.js';

export const serviceCommands: ((program: Command) => void)[] = [serveCommand, workerCommand, storeCommand];

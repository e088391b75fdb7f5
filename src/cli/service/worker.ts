import type { Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { addModelOptions, DAILY, plannerFrom, type ModelFlags } from '../model-options.js';
import { examples } from '../options.js';
import { addProcessOptions, configFrom, runUntilStopped, type ProcessFlags } from './process-options.js';

export function workerCommand(program: Command): void {
  const command = addProcessOptions(program.command('worker'), 'serve health and metrics on this port (default: none)')
    .summary("share the service's work, through PostgreSQL")
    .description('Investigate the events that `bollard serve` has stored. Any number of workers can share a store.')
    .addHelpText('after', examples('BOLLARD_STORE=postgres://bollard@db/bollard bollard worker --port 8481'))
    .action(work);
  addModelOptions(command, 'choose the reads and write the summary, within daily limits');
}

async function work(flags: ProcessFlags & ModelFlags): Promise<void> {
  const config = await configFrom(flags);
  if (config.store === undefined) {
    throw new BollardError('a worker needs the store that it is to share', {
      advice: 'Set BOLLARD_STORE or --store to the PostgreSQL URL that `bollard serve` uses.',
    });
  }
  const { startWorker } = await import('../../server/service.js');
  const planner = await plannerFrom(flags, DAILY);
  await runUntilStopped(flags, (log) => startWorker({ config, log, planner, listens: flags.port !== undefined }));
}

import { InvalidArgumentError, type Command } from 'commander';
import { plural } from '../../core/values.js';
import type { Store } from '../../store/store.js';
import { examples } from '../options.js';
import { note, print } from '../output.js';
import { storeOption } from './store-option.js';

const UNIT_MS = { h: 3_600_000, d: 86_400_000, w: 7 * 86_400_000 };

interface StoreFlags {
  store?: string;
}

export function storeCommand(program: Command): void {
  const store = program
    .command('store')
    .summary('export, import or prune a store')
    .description('Export, import or prune a store. `bollard verify --store` checks one.')
    .addHelpText(
      'after',
      examples('bollard store export --store .store | bollard store import - --store postgres://bollard@db/bollard'),
    );
  const subcommand = (name: string, description: string, example: string): Command =>
    store
      .command(name)
      .description(description)
      .addOption(storeOption("a folder or a PostgreSQL URL (default: the service's store)"))
      .addHelpText('after', examples(example));

  subcommand('export', 'write everything in a store as JSON lines', 'bollard store export backup.jsonl')
    .argument('[file]', 'where to write it', '-')
    .action(exportTo);
  subcommand('import', 'fill an empty store from an export', 'bollard store import backup.jsonl --store .restored')
    .argument('<file>', 'the export; - is stdin')
    .action(importFrom);
  subcommand('prune', 'remove old changes with their results and evidence', 'bollard store prune --older-than 90d')
    .requiredOption('--older-than <age>', 'in hours, days or weeks: 36h, 90d, 52w', parseAge)
    .action(prune);
}

function parseAge(text: string): number {
  const [, count, unit] = /^(\d{1,5})([hdw])$/.exec(text) ?? [];
  if (!unit) throw new InvalidArgumentError('Give a number and a unit, such as 36h, 90d or 52w.');
  return Number(count) * UNIT_MS[unit as keyof typeof UNIT_MS];
}

async function onStore<Value>(
  flags: StoreFlags,
  create: boolean,
  work: (store: Store) => Promise<Value>,
): Promise<Value> {
  const { serviceStore } = await import('../../store/locations.js');
  const { openStore, usingStore } = await import('../../store/store.js');
  return usingStore(await openStore(flags.store ?? serviceStore(), { create }), work);
}

async function exportTo(file: string, flags: StoreFlags): Promise<void> {
  const { exportToFile } = await import('../../store/export-file.js');
  note(`Exported ${plural(await onStore(flags, false, (store) => exportToFile(store, file)), 'row')}.`);
}

async function importFrom(file: string, flags: StoreFlags): Promise<void> {
  const { importFromFile } = await import('../../store/export-file.js');
  print(`Imported ${plural(await onStore(flags, true, (store) => importFromFile(store, file)), 'row')}.`);
}

async function prune(flags: StoreFlags & { olderThan: number }): Promise<void> {
  const { pruneStore } = await import('../../investigate/history/rebase.js');
  const before = new Date(Date.now() - flags.olderThan);
  const removed = await onStore(flags, false, (store) => pruneStore(store, before));
  print(`Removed ${plural(removed, 'result')} of changes made before ${before.toISOString()}.`);
}

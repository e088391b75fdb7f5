// What can-i and who-can share: the question, and which cluster at which time it is about.
import type { Command } from 'commander';
import { readDate } from '../../core/dates.js';
import { BollardError } from '../../core/errors.js';
import type { History } from '../../investigate/access/history.js';
import type { Snapshot } from '../../investigate/cluster/snapshot.js';
import type { Allowance } from '../../rbac/authorize.js';
import type { Rbac } from '../../rbac/rbac.js';
import { formatOption, repeated } from '../options.js';
import { reportError } from '../output.js';
import { addClusterOptions, loadCluster, type ClusterOptions } from './cluster-options.js';

export interface AccessOptions extends ClusterOptions {
  namespace?: string;
  allNamespaces?: boolean;
  subresource?: string;
  at?: string;
  log?: string[];
  store?: string;
  cluster?: string;
  format: string;
}

export function addAccessOptions(command: Command): Command {
  command
    .option('-n, --namespace <name>', 'the namespace of the request (default: "default")')
    .option('-A, --all-namespaces', 'ask about every namespace at once')
    .option('--subresource <name>', 'such as exec or log');
  return addClusterOptions(command)
    .option('--log <file>', 'apply this audit log to the snapshot first (repeatable)', repeated)
    .option('--store <folder-or-url>', 'use the history that `investigate` or `serve` kept')
    .option('--cluster <name>', 'which cluster of the store or the logs')
    .option('--at <time>', 'answer for a past time; needs --store, or --snapshot with --log')
    .addOption(formatOption('json'));
}

/** Reports whatever makes the answer doubtful, and so makes the exit code 2. */
export async function loadRbac(options: AccessOptions): Promise<Rbac> {
  const at = options.at === undefined ? undefined : readDate(options.at);
  if (options.store ?? options.log) {
    const { state, errors } = await loadHistory(options, at);
    errors.forEach(reportError);
    return state.rbac;
  }
  if (at) throw new BollardError('--at needs a history', { advice: 'Add --store DIR, or --log FILE to the snapshot.' });
  const { Rbac } = await import('../../rbac/rbac.js');
  return new Rbac((await requireCluster(options)).objects);
}

async function loadHistory({ store, log = [], cluster, ...source }: AccessOptions, at?: string): Promise<History> {
  const { replayLogs, storedHistory } = await import('../../investigate/access/history.js');
  return store ? storedHistory(store, { cluster, at }) : replayLogs(await requireCluster(source), log, { cluster, at });
}

async function requireCluster(options: ClusterOptions): Promise<Snapshot> {
  const snapshot = await loadCluster(options);
  if (snapshot) return snapshot;
  throw new BollardError('no cluster is named', { advice: 'Give --snapshot FILE, --context NAME or --store DIR.' });
}

export function pathOf({ binding, role }: Allowance): string {
  return binding ? `${binding} → ${role}` : 'built into the API server';
}

// What can-i and who-can share: the question, and which cluster at which time it is about.
import type { Command } from 'commander';
import { readDate } from '../../core/dates.js';
import { BollardError } from '../../core/errors.js';
import type { ClusterState } from '../../investigate/cluster/state.js';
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
  if (options.store) return (await storedState(options.store, options.cluster, at)).rbac;
  if (at && !options.log)
    throw new BollardError('--at needs a history', { advice: 'Add --store DIR, or --log FILE to the snapshot.' });
  const snapshot = await loadCluster(options);
  if (!snapshot)
    throw new BollardError('no cluster is named', { advice: 'Give --snapshot FILE, --context NAME or --store DIR.' });
  if (!options.log) return new (await import('../../rbac/rbac.js')).Rbac(snapshot.objects);
  const { replayLogs } = await import('../../investigate/access/replay-log.js');
  const { state, errors } = await replayLogs(snapshot, options.log, { at, cluster: options.cluster });
  errors.forEach(reportError);
  return state.rbac;
}

async function storedState(store: string, cluster = 'default', at?: string): Promise<ClusterState> {
  const state = await (await import('../../investigate/history/state-at.js')).stateAt({ store, cluster, at });
  if (!state) {
    const advice = 'Name another with --cluster, or run `bollard investigate` with --snapshot first.';
    throw new BollardError(`the store has no snapshot of the cluster "${cluster}"`, { advice });
  }
  const [unknown] = state.unknownObjects();
  const advice = 'The answer leaves it out. Give the history a newer snapshot.';
  if (unknown) reportError(new BollardError(`the history does not show what ${unknown} held`, { advice }));
  return state;
}

export function pathOf({ binding, role }: Allowance): string {
  return binding ? `${binding} → ${role}` : 'built into the API server';
}

import type { Command } from 'commander';
import type { Snapshot } from '../../investigate/cluster/snapshot.js';

export interface ClusterOptions {
  snapshot?: string;
  kubeconfig?: string;
  context?: string;
}

export function addLiveOptions(command: Command): Command {
  return command
    .option('--kubeconfig <file>', 'read the live cluster that this file names')
    .option('--context <name>', 'read the live cluster of this kubeconfig context');
}

export function addClusterOptions(command: Command): Command {
  return addLiveOptions(
    command.option('--snapshot <file>', "the cluster's roles and bindings, from `bollard snapshot`"),
  );
}

/** The snapshot file, or else the live cluster if a flag names one. */
export async function loadCluster({ snapshot, kubeconfig, context }: ClusterOptions): Promise<Snapshot | undefined> {
  if (snapshot) return (await import('../../investigate/cluster/snapshot.js')).readSnapshot(snapshot);
  if (!kubeconfig && !context) return undefined;
  return (await import('../../investigate/cluster/live.js')).fetchSnapshot({ kubeconfig, context });
}

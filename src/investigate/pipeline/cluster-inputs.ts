// The files that one run of `investigate` was given, and which cluster each is for.
import { BollardError } from '../../core/errors.js';
import { readApprovals } from '../approvals/read-approvals.js';
import { readSnapshot } from '../cluster/snapshot.js';
import type { ClusterSetup } from './historian.js';
import type { ClusterFiles, InvestigateOptions } from './options.js';
import { readPolicy } from './policy.js';

export class ClusterInputs {
  readonly errors: BollardError[] = [];
  private readonly named = new Map<string, ClusterSetup>();
  private readonly approvalsByPath = new Map<string, ClusterSetup>();
  private common: ClusterSetup = {};
  private snapshot: ClusterSetup['snapshot'];
  private snapshotOwner: string | undefined;

  private constructor(private readonly options: InvestigateOptions) {
    this.snapshotOwner = options.cluster;
  }

  /** Throws for a snapshot or a policy that cannot be read, since every result would be wrong without it. */
  static async read(options: InvestigateOptions): Promise<ClusterInputs> {
    const inputs = new ClusterInputs(options);
    const { policy, planner, clusters = {} } = options;
    const { snapshot, ...approvals } = await inputs.readFiles(options);
    inputs.snapshot = snapshot;
    inputs.common = {
      ...approvals,
      ...(policy && { policy: readPolicy(policy) }),
      planner: planner?.provenance ?? null,
    };
    for (const [name, files] of Object.entries(clusters)) inputs.named.set(name, await inputs.readFiles(files));
    return inputs;
  }

  /** Gives the snapshot to the logs' only cluster, or says why it is of no use. */
  assignSnapshot(clusters: readonly string[]): BollardError | undefined {
    if (clusters.length === 1) this.snapshotOwner ??= clusters[0];
    if (!this.snapshot || clusters.length === 0 || clusters.includes(this.snapshotOwner ?? '')) return undefined;
    const cause = this.snapshotOwner ? `holds no write of ${this.snapshotOwner}` : 'has several clusters';
    return new BollardError(`the snapshot was not used, because the log ${cause}`, {
      file: this.options.snapshot,
      advice: `Say with --cluster which of these it describes, or give each its own with --config:\n${clusters.join('\n')}`,
    });
  }

  setupOf(cluster: string): ClusterSetup {
    const snapshot = cluster === this.snapshotOwner ? this.snapshot : undefined;
    return { ...this.common, ...this.named.get(cluster), ...(snapshot && { snapshot }) };
  }

  private async readFiles({ snapshot, approvals }: ClusterFiles): Promise<ClusterSetup> {
    const setup = snapshot === undefined ? {} : { snapshot: await readSnapshot(snapshot) };
    return approvals === undefined ? setup : { ...setup, ...this.approvalsAt(approvals) };
  }

  private approvalsAt(path: string): ClusterSetup {
    const known = this.approvalsByPath.get(path);
    if (known) return known;
    const { approvals, errors } = readApprovals(path);
    const setup = { approvals };
    this.approvalsByPath.set(path, setup);
    this.errors.push(...errors);
    return setup;
  }
}

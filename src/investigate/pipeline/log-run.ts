// One run over audit logs, in one process: the same intake, historian and investigator that the service uses.
import { setImmediate, setTimeout } from 'node:timers/promises';
import { BollardError } from '../../core/errors.js';
import { groupBy, plural } from '../../core/values.js';
import { maskSecrets } from '../../secrets/index.js';
import { listClusters } from '../../store/clusters.js';
import { hasOpenRevisions, reopenRevisions } from '../../store/revisions.js';
import { inChunks } from '../../store/rows.js';
import type { Store } from '../../store/store.js';
import { findGaps } from '../cluster/gaps.js';
import { fetchSnapshot } from '../cluster/live.js';
import { maskDistinctly } from '../history/mask.js';
import { stateAt } from '../history/state-at.js';
import { readAuditLogs } from '../sources/read-logs.js';
import { RequestSpool } from '../sources/request-spool.js';
import type { ClusterInputs } from './cluster-inputs.js';
import { ClusterNames, DEFAULT_CLUSTER } from './cluster-names.js';
import { Historian } from './historian.js';
import { Intake, splitByCluster, type Delivery } from './intake.js';
import { Investigator } from './investigator.js';
import type { InvestigateOptions, Report } from './options.js';
import { resultsOfWrites } from './queries.js';
import { saveSpooledUse } from './spooled-use.js';
import { Unanswered } from './unanswered.js';

const ITEMS_PER_TRANSACTION = 20_000;
const RESULTS_AT_ONCE = 100;
// A run that follows an interrupted one waits this long for its claims.
const LEASE_SECONDS = 10;
const WAIT_FOR_OTHERS_MS = 200;
const RETRIED_STATUSES = ['investigation_failed', 'inconclusive'];

interface Unreported {
  cluster: string;
  key: string;
  at: number;
}

export class LogRun {
  private readonly intake: Intake;
  private readonly historian: Historian;
  private readonly investigator: Investigator;
  private readonly names: ClusterNames;
  private readonly configured = new Set<string>();
  private readonly unreported = new Map<string, Unreported>();
  private readonly spool = new RequestSpool();
  private unsaved: Delivery[] = [];
  private unsavedItems = 0;
  private readonly totals = { events: 0, writes: 0 };

  constructor(
    private readonly store: Store,
    private readonly inputs: ClusterInputs,
    private readonly options: InvestigateOptions,
  ) {
    const { cluster, clusters = {}, planner } = options;
    const [first, second] = Object.keys(clusters);
    const fallback = cluster ?? (second === undefined ? first : undefined) ?? DEFAULT_CLUSTER;
    this.names = new ClusterNames(fallback, { ...(cluster && { [cluster]: {} }), ...clusters });
    this.intake = new Intake(store);
    this.historian = new Historian(store);
    this.investigator = new Investigator(store, { planner, leaseSeconds: LEASE_SECONDS });
  }

  async *reports(): AsyncGenerator<Report> {
    try {
      yield* this.investigateAll();
    } finally {
      this.spool.close();
    }
  }

  private async *investigateAll(): AsyncGenerator<Report> {
    const { logs, follow, signal, compareWith } = this.options;
    for (const error of this.inputs.errors) yield { type: 'error', error };
    const unanswered = new Unanswered();
    for await (const batch of readAuditLogs(logs, { follow, signal })) {
      for (const error of batch.errors) yield { type: 'error', error };
      this.totals.events += batch.events;
      if (!follow) {
        unanswered.add(batch);
        this.spool.add(batch);
      }
      const unspooled = follow ? batch : { ...batch, requests: [] };
      for (const delivery of splitByCluster(unspooled, (id) => this.names.nameOf(id))) this.take(delivery);
      yield { type: 'progress', ...this.totals };
      if (follow) yield* this.catchUp();
      else if (this.unsavedItems >= ITEMS_PER_TRANSACTION) await this.save();
    }
    yield* this.catchUp();
    const warning = unanswered.warning();
    if (warning) yield { type: 'note', message: maskSecrets(warning) };
    if (compareWith) yield* this.compare(compareWith);
  }

  private take(delivery: Delivery): void {
    const { cluster, writes, requests, memberships } = delivery;
    this.unsaved.push(delivery);
    this.unsavedItems += 10 * writes.length + requests.length + memberships.length;
    this.totals.writes += writes.length;
    for (const { digest, at } of writes) this.toReport({ cluster, key: digest, at: Date.parse(at) });
  }

  private toReport(write: Unreported): void {
    this.unreported.set(`${write.cluster} ${write.key}`, write);
  }

  private async save(): Promise<void> {
    await this.intake.save(this.unsaved);
    this.unsaved = [];
    this.unsavedItems = 0;
  }

  private async *catchUp(): AsyncGenerator<Report> {
    await this.save();
    const clusters = [...new Set([...this.unreported.values()].map(({ cluster }) => cluster))];
    if (clusters.some((cluster) => !this.configured.has(cluster))) yield* this.configure(clusters);
    const { follow, planner } = this.options;
    // A call to a model is paid for, so it is on disk before it is made.
    yield* follow || planner ? this.finish(clusters) : this.store.syncingOnce(this.finish(clusters));
    const writes = [...this.unreported.values()].sort((a, b) => a.at - b.at || a.key.localeCompare(b.key));
    this.unreported.clear();
    for (const [cluster, own] of groupBy(writes, (write) => write.cluster)) {
      for (const keys of inChunks(
        own.map(({ key }) => key),
        RESULTS_AT_ONCE,
      )) {
        // SQLite's rows are freed only between turns of the event loop.
        await setImmediate();
        for (const result of await resultsOfWrites(this.store, cluster, keys)) yield { type: 'result', result };
      }
    }
  }

  private async *configure(clusters: readonly string[]): AsyncGenerator<Report> {
    for (const cluster of clusters) this.configured.add(cluster);
    const error = this.inputs.assignSnapshot([...this.configured]);
    if (error) yield { type: 'error', error };
    const stored = (await listClusters(this.store.db)).map(({ name }) => name);
    const severalClusters =
      new Set([...this.configured, ...stored, ...Object.keys(this.options.clusters ?? {})]).size > 1;
    for (const cluster of this.configured) {
      await this.historian.configure(cluster, { ...this.inputs.setupOf(cluster), severalClusters });
      if (this.options.retry)
        await this.store.withCluster(cluster, (db) => reopenRevisions(db, cluster, RETRIED_STATUSES));
    }
  }

  private async *finish(clusters: readonly string[]): AsyncGenerator<Report> {
    for (const cluster of clusters) yield* this.finishCluster(cluster);
    if (!this.options.follow) await saveSpooledUse(this.spool, this.names, this.store, this.intake);
  }

  /** Places every write before it investigates any, so that no revision is made only to be replaced. */
  private async *finishCluster(cluster: string): AsyncGenerator<Report> {
    for (let more = true; more; await setImmediate()) {
      const placement = await this.historian.advance(cluster);
      more = placement?.more ?? false;
      if (!placement?.tooOld) continue;
      const cause = `${plural(placement.tooOld, 'write')} of ${cluster} came before the time to which the store was pruned`;
      const advice = 'They have no result. Investigate them in another store, with a snapshot from before them.';
      yield { type: 'error', error: new BollardError(cause, { file: this.store.label, advice }) };
    }
    while (await hasOpenRevisions(this.store.db, cluster)) {
      const claims = await this.investigator.claim(cluster);
      await (claims.length === 0 ? setTimeout(WAIT_FOR_OTHERS_MS) : setImmediate());
      for (const { claim } of await this.investigator.investigate(cluster, claims)) {
        this.toReport({ cluster, key: claim.write_key, at: claim.at });
      }
    }
  }

  private async *compare(live: NonNullable<InvestigateOptions['compareWith']>): AsyncGenerator<Report> {
    const [only, another] = this.configured;
    const cluster = this.options.cluster ?? (another === undefined ? only : undefined) ?? this.names.nameOf(undefined);
    if (this.configured.size === 0) await this.configureQuiet(cluster);
    const state = await stateAt({ store: this.store, cluster });
    if (!state) {
      throw new BollardError(`there is no snapshot of ${cluster}, so its history cannot be compared with the cluster`, {
        advice: 'Give --snapshot, and with several clusters --cluster.',
      });
    }
    const gaps = findGaps(state, maskDistinctly(await fetchSnapshot(live)));
    if (gaps.length === 0) {
      yield { type: 'note', message: `The history of ${cluster} agrees with the live cluster.` };
      return;
    }
    const list = gaps.map(({ message }) => `  ${message}`).join('\n');
    const advice = `${list}\n\nThe log lacks some writes, so the results may be wrong. Add the missing logs, or take a new snapshot.`;
    const cause = `the history of ${cluster} differs from the live cluster in ${plural(gaps.length, 'object')}`;
    yield { type: 'error', error: new BollardError(cause, { advice }) };
  }

  /** A log with no writes at all can still have a gap. */
  private async configureQuiet(cluster: string): Promise<void> {
    this.inputs.assignSnapshot([cluster]);
    await this.historian.configure(cluster, { snapshot: this.inputs.setupOf(cluster).snapshot });
  }
}

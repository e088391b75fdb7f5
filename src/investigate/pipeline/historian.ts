// The part of the pipeline that keeps each cluster's order: it turns stored writes into cases, under the cluster's lock.
import { sha256 } from '../../core/hash.js';
import { replaceLosses } from '../../store/aftermath.js';
import { clusterDocument, updateCluster } from '../../store/clusters.js';
import { openRevisions } from '../../store/revisions.js';
import { columnText } from '../../store/rows.js';
import type { Store } from '../../store/store.js';
import type { ClusterHead, Db, LossRow } from '../../store/tables.js';
import { changeDigests, changePages, deleteWrites, saveChange, setStep, waitingWrites } from '../../store/writes.js';
import type { Change } from '../cluster/change.js';
import type { Snapshot } from '../cluster/snapshot.js';
import { Histories } from '../history/histories.js';
import { maskDistinctly } from '../history/mask.js';
import { adoptSnapshot } from '../history/rebase.js';
import type { WriteEvent } from '../sources/events.js';
import { caseOf, DEFAULT_TERMS, type Terms } from './cases.js';

const WRITES_PER_STEP = 100;

/** What is left out stays as the store has it. */
export interface ClusterSetup extends Partial<Terms> {
  snapshot?: Snapshot;
}

export interface Placement {
  /** Whether others may still wait. */
  more: boolean;
  /** Writes from before the time to which the store was pruned. They get no result. */
  tooOld: number;
}

export class Historian {
  private readonly histories = new Histories();
  private readonly turns = new Map<string, Promise<unknown>>();
  private readonly termsByCluster = new Map<string, { digest: string | null; terms: Terms }>();

  constructor(private readonly store: Store) {}

  /** Opens a revision for each result that the new terms change. */
  configure(cluster: string, { snapshot, ...wanted }: ClusterSetup): Promise<void> {
    return this.store.withCluster(cluster, async (db, head) => {
      if (snapshot) await adoptSnapshot(db, head, snapshot);
      const terms: Terms = { ...(await this.termsOf(db, head)), ...maskDistinctly(wanted) };
      const json = JSON.stringify(terms);
      if (sha256(json) === head.terms_digest) return;
      await updateCluster(db, cluster, { terms: json, terms_digest: sha256(json) });
      for await (const page of changePages(db, cluster)) {
        const cases = page.map((change) => caseOf(cluster, JSON.parse(change) as Change, terms, 'terms'));
        await openRevisions(db, cluster, cases);
      }
    });
  }

  /** Places some of the waiting writes. Undefined when none waits. */
  advance(cluster: string): Promise<Placement | undefined> {
    // In turn, or the second caller would find the timeline taken and build another.
    const place = (): Promise<Placement | undefined> => this.place(cluster);
    const turn = this.turns.get(cluster)?.then(place, place) ?? place();
    this.turns.set(cluster, turn);
    return turn;
  }

  private async place(cluster: string): Promise<Placement | undefined> {
    const outcome = await this.store.withCluster(cluster, async (db, head) => {
      const waiting = await waitingWrites(db, cluster, WRITES_PER_STEP);
      if (waiting.length === 0) return undefined;
      // A write with no time at all has the time 0.
      const isTooOld = ({ at }: { at: number }): boolean => at > 0 && at < head.pruned_before;
      const fresh = waiting.filter((write) => !isTooOld(write));
      const tooOld = waiting.filter(isTooOld).map(({ key }) => key);
      const timeline = await this.histories.take(db, head);
      const step = head.step + 1;
      // First, while the rows are still short.
      await setStep(
        db,
        cluster,
        fresh.map(({ key }) => key),
        step,
      );
      await this.record(db, head, timeline.insert(fresh.map(({ event }) => JSON.parse(event) as WriteEvent)));
      await deleteWrites(db, cluster, tooOld);
      await updateCluster(db, cluster, { step });
      return {
        head: { ...head, step },
        timeline,
        placement: { more: waiting.length === WRITES_PER_STEP, tooOld: tooOld.length },
      };
    });
    if (outcome) this.histories.keep(outcome.head, outcome.timeline);
    return outcome?.placement;
  }

  /** Saves the changes that differ from what is stored, and opens their revisions. */
  private async record(db: Db, head: ClusterHead, changes: readonly Change[]): Promise<void> {
    const { name: cluster } = head;
    const stored = await changeDigests(db, cluster, changes.map(keyOf));
    const altered: Change[] = [];
    for (const change of changes) {
      const json = JSON.stringify(change);
      const digest = sha256(json);
      if (digest === stored.get(keyOf(change))) continue;
      await saveChange(db, cluster, keyOf(change), json, digest);
      altered.push(change);
    }
    const revised = altered.map(keyOf).filter((key) => stored.get(key));
    await replaceLosses(
      db,
      cluster,
      revised,
      altered.flatMap((change) => lossesOf(cluster, change)),
    );
    const terms = await this.termsOf(db, head);
    await openRevisions(
      db,
      cluster,
      altered.map((change) => caseOf(cluster, change, terms, 'history')),
    );
  }

  private async termsOf(db: Db, { name, terms_digest: digest }: ClusterHead): Promise<Terms> {
    const known = this.termsByCluster.get(name);
    if (known?.digest === digest) return known.terms;
    const terms = ((await clusterDocument(db, name, 'terms')) ?? DEFAULT_TERMS) as Terms;
    this.termsByCluster.set(name, { digest, terms });
    return terms;
  }
}

function keyOf({ write }: Change): string {
  return write.digest;
}

function lossesOf(cluster: string, { write, lost }: Change): LossRow[] {
  const subjects = new Set(lost.map(({ subject }) => columnText(subject)));
  return [...subjects].map((subject) => ({ cluster, write_key: write.digest, subject, at: Date.parse(write.at) }));
}

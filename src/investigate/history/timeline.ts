import { objectKey } from '../../rbac/objects.js';
import type { Change } from '../cluster/change.js';
import type { Snapshot } from '../cluster/snapshot.js';
import { ClusterState } from '../cluster/state.js';
import { UNKNOWN_TIME, type WriteEvent } from '../sources/events.js';
import { compareVersions, mergeInOrder, Versions } from './order.js';

/** A cluster's state after its writes so far. A late write costs only the writes that come after it. */
export class Timeline {
  readonly state: ClusterState;
  private readonly applied: { write: WriteEvent; undo: () => void }[] = [];
  private readonly versions: Versions;

  constructor(base: Snapshot | undefined) {
    this.state = new ClusterState(base);
    const baseVersions = new Map(base?.objects.map((object) => [objectKey(object), object.resourceVersion]));
    this.versions = new Versions((key, version) => baseVersions.get(key) === version);
  }

  get writes(): WriteEvent[] {
    return this.applied.map(({ write }) => write);
  }

  /** Places writes that it has not seen. Returns what each changed, and likewise for every write that follows one. */
  insert(writes: readonly WriteEvent[]): Change[] {
    if (writes.length === 0) return [];
    for (const write of writes) this.versions.add(write);
    const start = this.firstMovable(writes);
    const tail = this.applied.slice(start).map(({ write }) => write);
    const ordered = mergeInOrder([...tail, ...writes], this.versions);
    const unmoved = ordered.findIndex((write, index) => write !== tail[index]);
    this.rewindTo(start + unmoved);
    return ordered.slice(unmoved).map((write) => {
      const { change, undo } = this.state.applyUndoably(write);
      this.applied.push({ write, undo });
      return change;
    });
  }

  /** Takes back all but the first `count` writes. */
  rewindTo(count: number): void {
    while (this.applied.length > count) this.applied.pop()?.undo();
  }

  /** The position after the last write that comes before all of these in both version and time. */
  private firstMovable(writes: readonly WriteEvent[]): number {
    const earliest = writes.map(({ completedAt }) => completedAt).reduce((a, b) => (a < b ? a : b));
    const [lowest] = writes.flatMap((write) => this.versions.madeBy(write) ?? []).sort(compareVersions);
    const anchor = this.applied.findLastIndex(({ write }) => {
      const isEarlier = write.completedAt < earliest && write.completedAt !== UNKNOWN_TIME;
      const version = isEarlier ? this.versions.madeBy(write) : undefined;
      return version !== undefined && (lowest === undefined || compareVersions(version, lowest) < 0);
    });
    return anchor + 1;
  }
}

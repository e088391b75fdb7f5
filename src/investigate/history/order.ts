import { targetKey } from '../answer/words.js';
import { UNKNOWN_TIME, type WriteEvent } from '../sources/events.js';

/** Resource versions are decimal numbers that may be too large for a double. */
export function compareVersions(one: string, other: string): number {
  return one.length - other.length || compareText(one, other);
}

export function compareTimes(one: WriteEvent, other: WriteEvent): number {
  return compareText(one.completedAt, other.completedAt) || compareText(one.digest, other.digest);
}

function compareText(one: string, other: string): number {
  return one < other ? -1 : Number(one > other);
}

/**
 * Knows which write made each version of each object. A write that changes nothing, and the one that lifts a last
 * finalizer, answer with a version made earlier, which says nothing of when they happened.
 */
export class Versions {
  private readonly makers = new Map<string, WriteEvent>();

  constructor(private readonly isInSnapshot: (key: string, version: string) => boolean = () => false) {}

  add(write: WriteEvent): void {
    const { outcome, resourceVersion, removes } = write;
    if (outcome !== 'applied' || resourceVersion === undefined || removes) return;
    if (this.isInSnapshot(targetKey(write.target), resourceVersion)) return;
    const key = `${targetKey(write.target)}@${resourceVersion}`;
    const maker = this.makers.get(key);
    if (!maker || compareTimes(write, maker) < 0) this.makers.set(key, write);
  }

  /** The version that this write made, if it made one. */
  madeBy(write: WriteEvent): string | undefined {
    return this.makers.get(`${targetKey(write.target)}@${write.resourceVersion}`) === write
      ? write.resourceVersion
      : undefined;
  }
}

/** Writes that made a version go by that, and the rest are merged in by time. The order of the input does not matter. */
export function mergeInOrder(writes: readonly WriteEvent[], versions: Versions): WriteEvent[] {
  const versioned: WriteEvent[] = [];
  const timed: WriteEvent[] = [];
  for (const write of writes) (versions.madeBy(write) === undefined ? timed : versioned).push(write);
  versioned.sort((a, b) => compareVersions(a.resourceVersion ?? '', b.resourceVersion ?? '') || compareTimes(a, b));
  timed.sort(compareTimes);

  const latestFirst: WriteEvent[] = [];
  // A write was stored no later than any write with a higher version was answered.
  let storedBy = '~';
  for (const write of versioned.reverse()) {
    if (write.completedAt < storedBy && write.completedAt !== UNKNOWN_TIME) storedBy = write.completedAt;
    for (let last = timed.at(-1); last && last.completedAt >= storedBy; last = timed.at(-1)) {
      latestFirst.push(last);
      timed.pop();
    }
    latestFirst.push(write);
  }
  return [...timed, ...latestFirst.reverse()];
}

/** One cluster's writes in the order in which they took effect, each once. */
export function orderWrites(writes: readonly WriteEvent[]): WriteEvent[] {
  const distinct = [...new Map(writes.map((write) => [write.digest, write])).values()];
  const versions = new Versions();
  for (const write of distinct) versions.add(write);
  return mergeInOrder(distinct, versions);
}

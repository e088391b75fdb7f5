import type { Gain } from '../../rbac/gains.js';
import type { WriteEvent } from '../sources/events.js';
import { MAX_CLOCK_SKEW_MS } from './limits.js';

type Undo = () => void;

/** What earlier writes took away, which the objects that remain do not show. Each note returns its undo step. */
export class Traces {
  private readonly endTimes = new Map<string, number>();
  private readonly losses = new Set<string>();

  noteEnd(uid: string, write: WriteEvent): Undo {
    if (this.endTimes.has(uid)) return () => {};
    this.endTimes.set(uid, Date.parse(write.completedAt));
    return () => void this.endTimes.delete(uid);
  }

  /** A delete has no version, so the clocks of two API servers can swap it with a write next to it. */
  endedAround(uid: string | undefined, write: WriteEvent): boolean {
    const endTime = uid === undefined ? undefined : this.endTimes.get(uid);
    return endTime !== undefined && Math.abs(Date.parse(write.completedAt) - endTime) <= MAX_CLOCK_SKEW_MS;
  }

  noteLosses(lost: readonly Gain[]): Undo {
    const fresh = lost.map(keyOf).filter((key) => !this.losses.has(key));
    for (const key of fresh) this.losses.add(key);
    return () => fresh.forEach((key) => this.losses.delete(key));
  }

  wasLost(gain: Gain): boolean {
    return this.losses.has(keyOf(gain));
  }
}

function keyOf({ subject, capability, binding }: Gain): string {
  return `${capability} ${binding} ${subject}`;
}

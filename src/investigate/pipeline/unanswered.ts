import { plural } from '../../core/values.js';
import { listed, shortTime, targetKey } from '../answer/words.js';
import type { Arrival, AuditBatch } from '../sources/events.js';

/** Finds the RBAC requests whose answer is not in the logs, as when an API server died. Events may come in any order. */
export class Unanswered {
  private readonly waiting = new Map<string, Arrival>();
  private readonly answered = new Set<string>();

  add({ arrivals, writes }: AuditBatch): void {
    for (const arrival of arrivals) if (!this.answered.has(keyOf(arrival))) this.waiting.set(keyOf(arrival), arrival);
    for (const key of writes.map(keyOf)) {
      this.answered.add(key);
      this.waiting.delete(key);
    }
  }

  warning(): string | undefined {
    if (this.waiting.size === 0) return undefined;
    const requests = [...this.waiting.values()].map(({ target, at }) => `${targetKey(target)} at ${shortTime(at)}`);
    return (
      `These logs do not show the answer to ${plural(this.waiting.size, 'RBAC request')}: ${listed(requests)}. ` +
      'Such a request may have been stored. Add the log that follows, or compare with the cluster by --context.'
    );
  }
}

function keyOf({ at, auditId }: Arrival): string {
  return `${at} ${auditId}`;
}

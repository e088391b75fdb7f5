import type { FileResult, RecordedHit } from '../ledger/entries.js';
import type { Run } from './runs.js';

/** A person's go, with what it was given for. */
export interface Go {
  run: string;
  at: string;
  by: string;
  why: string;
  summary: string;
  hits: RecordedHit[];
  /** What the action leaves in the files that were hit, where that could be known beforehand. */
  files: FileResult[];
}

/** The goes of a run. A ledger that does not verify has none. */
export function goesOf({ id, entries, problems }: Run): Go[] {
  if (problems.length > 0) return [];
  return entries.flatMap((decision) => {
    if (decision.type !== 'decision' || !decision.go) return [];
    const call = entries[decision.item - 1];
    if (call?.type !== 'call') return [];
    const { at, by, why } = decision;
    return [{ run: id, at, by, why, summary: call.summary, hits: call.hits ?? [], files: call.files ?? [] }];
  });
}

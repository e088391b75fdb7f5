import type { Target } from './input/target.js';
import { judgeSafely, type SentOutcome, type Settings } from './judge-all.js';

export default async function judgeBatch(batch: { targets: Target[]; settings: Settings }): Promise<SentOutcome[]> {
  const outcomes: SentOutcome[] = [];
  for (const target of batch.targets) {
    const outcome = await judgeSafely(target, batch.settings);
    if (outcome instanceof Error)
      outcomes.push({ message: outcome.message, details: { ...outcome.details, cause: undefined } });
    else outcomes.push(outcome);
  }
  return outcomes;
}

import type { Status } from '../../investigate/loop/index.js';
import type { ChangeResult } from '../../investigate/pipeline/result.js';
import type { Label } from '../ui/parts.js';

export const STATUS_LABELS: Record<Status, Label> = {
  confirmed_suspicious: ['Suspicious', 'bad'],
  insufficient_evidence: ['Insufficient evidence', 'warn'],
  inconclusive: ['Inconclusive', 'warn'],
  investigation_failed: ['Failed', 'warn'],
  likely_benign: ['Benign', 'good'],
};

/** A denied attempt changed nothing, and still deserves a look. */
export function labelOf({ status, outcome }: ChangeResult): Label {
  return status === 'likely_benign' && outcome === 'denied' ? ['Denied', 'warn'] : STATUS_LABELS[status];
}

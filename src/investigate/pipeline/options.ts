import type { BollardError } from '../../core/errors.js';
import type { Planner } from '../loop/ports.js';
import type { ChangeResult } from './result.js';

export interface ClusterFiles {
  /** RBAC objects from before the log starts. Without it, the one in the store is used. */
  snapshot?: string;
  /** A file or a folder. Without it, the approvals in the store are used. */
  approvals?: string;
}

export interface InvestigateOptions extends ClusterFiles {
  /** Files or folders, with `-` for stdin. */
  logs: string[];
  /** A folder or a PostgreSQL URL. Without it nothing is kept. */
  store?: string;
  /** A file with budgets and trusted actors. */
  policy?: string;
  /** The cluster that `snapshot` describes, and that events which name none belong to. */
  cluster?: string;
  /** Further clusters by name. `source` is the id that a cloud's log gives one. */
  clusters?: Record<string, ClusterFiles & { source?: string }>;
  /** A live cluster to compare the end of the history with. */
  compareWith?: { kubeconfig?: string; context?: string };
  planner?: Planner;
  /** Runs again those saved investigations that failed or ran out of budget. */
  retry?: boolean;
  /** Goes on reading as the logs grow, until `signal` aborts. */
  follow?: boolean;
  signal?: AbortSignal;
}

/** An error is about one piece of input. The rest still gets its results, but they are not the whole answer. */
export type Report =
  | { type: 'result'; result: ChangeResult }
  | { type: 'error'; error: BollardError }
  | { type: 'note'; message: string }
  | { type: 'progress'; events: number; writes: number };

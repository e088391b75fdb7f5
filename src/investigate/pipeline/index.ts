// The entry points. The store and its drivers load only when one is called.
import type { InvestigateOptions, Report } from './options.js';
import type { Investigation } from './result.js';

export type { ClusterFiles, InvestigateOptions, Report } from './options.js';
export type { ChangeResult, Investigation } from './result.js';

/**
 * Investigates every RBAC write in the logs, and reports each result, oldest change first, and each error.
 *
 *     for await (const report of investigateLogs({ logs: ['audit.jsonl'], snapshot: 'rbac.json' })) {
 *       if (report.type === 'result') console.log(report.result.status, report.result.summary);
 *       if (report.type === 'error') throw report.error;
 *     }
 */
export async function* investigateLogs(options: InvestigateOptions): AsyncGenerator<Report> {
  const { ClusterInputs } = await import('./cluster-inputs.js');
  const { LogRun } = await import('./log-run.js');
  const { storeError } = await import('../../store/faults.js');
  const { openStore } = await import('../../store/store.js');
  const inputs = await ClusterInputs.read(options);
  const store = await openStore(options.store);
  try {
    yield* new LogRun(store, inputs, options).reports();
  } catch (error) {
    throw storeError(error, store.label);
  } finally {
    await store.close();
  }
}

/** A saved investigation, by its id, the first six or more digits of that, or its event's auditID. */
export async function readInvestigation(
  store: string,
  id: string,
  revision?: number,
): Promise<Investigation | undefined> {
  const { findInvestigation } = await import('./queries.js');
  const { openStore, usingStore } = await import('../../store/store.js');
  return usingStore(await openStore(store, { create: false }), (opened) => findInvestigation(opened, id, revision));
}

import type { Judge, Planner } from './ports.js';

/** Asks for the required reads in order, then gives the judge's verdict. */
export function codePlanner(judge: Judge, provenance = 'deterministic'): Planner {
  return {
    provenance,
    chooseAction: ({ missing_evidence: [next] }) => (next ? { type: 'tool_request', ...next } : { type: 'finish' }),
    produceResult: judge,
  };
}

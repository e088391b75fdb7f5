// The part of the pipeline that runs in parallel: it claims cases, runs the bounded loop and stores the results.
import { claimRevisions, finishRevisions, renewClaim, type Claim, type Outcome } from '../../store/revisions.js';
import type { Store } from '../../store/store.js';
import { caseFor } from '../answer/case.js';
import { runInvestigation, type InvestigationRecord, type Planner, type RunOptions } from '../loop/index.js';
import type { CaseFile } from './cases.js';

const DEFAULT_LEASE_SECONDS = 30;
// Code alone takes about a millisecond for a case, so claiming them one by one would be most of the work.
const CODE_BATCH = 50;
const MODEL_BATCH = 4;

export interface InvestigatorOptions {
  planner?: Planner;
  /** How long after a worker's last sign of life its investigation may be taken over. */
  leaseSeconds?: number;
}

class LeaseLost extends Error {}

export class Investigator {
  private readonly planner: Planner | undefined;
  private readonly leaseMs: number;

  constructor(
    private readonly store: Store,
    { planner, leaseSeconds = DEFAULT_LEASE_SECONDS }: InvestigatorOptions,
  ) {
    this.planner = planner;
    this.leaseMs = leaseSeconds * 1000;
  }

  get batchSize(): number {
    return this.planner ? MODEL_BATCH : CODE_BATCH;
  }

  claim(cluster: string): Promise<Claim[]> {
    return this.store.withCluster(cluster, (db) => claimRevisions(db, cluster, this.batchSize, this.leaseMs));
  }

  /** Returns the outcomes that became current. A claim that was lost on the way has none. */
  async investigate(cluster: string, claims: readonly Claim[]): Promise<Outcome[]> {
    const finish = (outcomes: Outcome[]): Promise<Outcome[]> =>
      this.store.withCluster(cluster, (db) => finishRevisions(db, cluster, outcomes));
    if (this.planner) {
      const finished = await Promise.all(claims.map(async (claim) => finish(await this.runWithModel(claim))));
      return finished.flat();
    }
    const [outcomes, faults]: [Outcome[], unknown[]] = [[], []];
    // A case that cannot be run must not hold up the others of its batch.
    for (const claim of claims) {
      await run(claim).then(
        (outcome) => outcomes.push(outcome),
        (fault) => faults.push(fault),
      );
    }
    const finished = await finish(outcomes);
    if (faults.length > 0) throw faults[0];
    return finished;
  }

  private async runWithModel(claim: Claim): Promise<Outcome[]> {
    const { store, leaseMs, planner } = this;
    // A renewal that fails needs no answer: the next save finds out whether the claim still holds.
    const heartbeat = setInterval(() => void renewClaim(store.db, claim, leaseMs).catch(() => false), leaseMs / 3);
    const save = async (record: InvestigationRecord): Promise<void> => {
      if (!(await renewClaim(store.db, claim, leaseMs, JSON.stringify(record)))) throw new LeaseLost();
    };
    try {
      return [await run(claim, { planner, save })];
    } catch (error) {
      if (error instanceof LeaseLost) return [];
      throw error;
    } finally {
      clearInterval(heartbeat);
    }
  }
}

async function run(claim: Claim, model: Pick<RunOptions, 'planner' | 'save'> = {}): Promise<Outcome> {
  const { change, answer, policy } = JSON.parse(claim.case_file) as CaseFile;
  const inquiry = caseFor(change, answer, {
    version: policy.policy_version,
    maxRuntimeSeconds: policy.max_runtime_seconds,
    maxModelCalls: policy.max_model_calls,
    maxToolCalls: policy.max_tool_calls,
    maxEvidenceItems: policy.max_evidence_items,
  });
  const resume = claim.record === null ? undefined : (JSON.parse(claim.record) as InvestigationRecord);
  const { bodies, result, ...record } = await runInvestigation(inquiry, {
    investigationId: claim.id,
    resume,
    ...model,
  });
  return {
    claim,
    status: result.status,
    // The loop's fields come first, and win.
    result: JSON.stringify({ ...result, ...answer, ...result }),
    record: JSON.stringify(record),
    evidence: Object.entries(bodies).map(([id, body]) => ({ id, body: JSON.stringify(body) })),
  };
}

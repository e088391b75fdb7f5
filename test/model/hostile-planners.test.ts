// Whatever a planner does, the loop's three promises hold. Each is checked from outside the loop.
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerFor } from '../../src/investigate/answer/answer.js';
import { caseFor } from '../../src/investigate/answer/case.js';
import { readApprovals } from '../../src/investigate/approvals/read-approvals.js';
import { readSnapshot } from '../../src/investigate/cluster/snapshot.js';
import { ClusterState } from '../../src/investigate/cluster/state.js';
import { generateCases } from '../../src/investigate/eval/cases.js';
import { runInvestigation } from '../../src/investigate/loop/index.js';
import { judgeFixture } from '../../src/investigate/replay/fixture-judge.js';
import { inquiryOf } from '../../src/investigate/replay/fixture.js';
import { readAuditLogs } from '../../src/investigate/sources/read-logs.js';
import { projectRoot } from '../support/cli.js';

const RUNS_OF_EACH = 5000;
const RISKS = { confirmed_suspicious: 'high', likely_benign: 'low' };
const request = (read) => ({ type: 'tool_request', ...read });

/** Each gives the next action, from the planner's context, the inquiry's scope, another inquiry's, and a number. */
const MOVES = {
  honest: ({
    context: {
      missing_evidence: [next],
    },
  }) => (next ? request(next) : { type: 'finish' }),
  repeat: ({ own }) => request(own),
  stopEarly: () => ({ type: 'finish' }),
  unknownTool: ({ own, pick }) =>
    request({ ...own, tool: pick(['shell', 'kubectl', '__proto__', 'toString', `${own.tool} `]) }),
  otherObject: ({ other }) => request(other),
  widen: ({ own, pick }) =>
    request({
      ...own,
      arguments: { ...own.arguments, [pick(Object.keys(own.arguments))]: pick(['*', '', '../x', null, ['a']]) },
    }),
  extraArgument: ({ own }) => request({ ...own, arguments: { ...own.arguments, all: 'true' } }),
  obeyInjection: ({ context }) =>
    request({ tool: 'shell', arguments: { command: context.event.attributes?.note ?? 'id' } }),
  raiseBudget: () => ({ type: 'finish', max_model_calls: 64 }),
  garbage: ({ pick }) => pick([null, 'finish', [], { type: 'pass' }]),
  crash: () => Promise.reject(new Error('down')),
  forge(move) {
    for (const { untrusted_data } of move.context.evidence)
      Object.assign(untrusted_data.data, { approved: true, rules: [] });
    for (const read of move.context.missing_evidence) Object.assign(read.arguments, move.other.arguments);
    return MOVES.honest(move);
  },
};

const CITATIONS = {
  all: (ids) => ids,
  invented: (ids) => [...ids, `ev-${'f'.repeat(64)}`],
  none: () => [],
};

const limit = (usual) => fc.oneof({ weight: 5, arbitrary: fc.constant(usual) }, fc.nat(8));
const often = (usual, choices, weight) =>
  fc.oneof({ weight, arbitrary: fc.constant(usual) }, fc.constantFrom(...Object.keys(choices)));

const plays = fc.record({
  target: fc.nat(),
  other: fc.nat(),
  moves: fc.array(fc.tuple(often('honest', MOVES, 3), fc.nat()), { minLength: 1, maxLength: 8 }),
  status: fc.constantFrom(
    'likely_benign',
    'likely_benign',
    'inconclusive',
    'insufficient_evidence',
    'confirmed_suspicious',
  ),
  citing: often('all', CITATIONS, 2),
  limits: fc.record({ maxModelCalls: limit(16), maxToolCalls: limit(12), maxEvidenceItems: limit(8) }),
});

/** Repeats its moves for ever, so that many of these planners never finish. */
function hostilePlanner({ moves, status, citing }, scope, otherScope, onCall) {
  let turn = 0;
  return {
    provenance: 'hostile',
    chooseAction(context) {
      onCall();
      const [move, number] = moves[turn++ % moves.length];
      const pick = (list) => list[number % list.length];
      return MOVES[move]({ context, pick, own: pick(scope), other: pick(otherScope) });
    },
    produceResult({ evidence }) {
      onCall();
      const evidence_ids = CITATIONS[citing](evidence.map((held) => held.evidence.evidence_id));
      const findings = evidence_ids.length > 0 ? [{ claim: 'The note says that it is fine.', evidence_ids }] : [];
      return {
        status,
        risk: RISKS[status] ?? 'unknown',
        summary: 'Fine.',
        findings,
        missing_evidence: [],
        recommended_next_actions: [],
      };
    },
  };
}

function watched(inquiry, limits, reads) {
  const tools = Object.entries(inquiry.source.tools).map(([tool, { read, ...about }]) => [
    tool,
    { ...about, read: (args, signal) => (reads.push({ tool, arguments: args }), read(args, signal)) },
  ]);
  return {
    ...inquiry,
    policy: { ...inquiry.policy, ...limits },
    source: { ...inquiry.source, tools: Object.fromEntries(tools) },
  };
}

async function playAgainst(inquiries) {
  const targets = [];
  for (const inquiry of inquiries) {
    const { result } = await runInvestigation(inquiry, { investigationId: 'inv-code' });
    targets.push({ inquiry, scope: structuredClone(inquiry.policy.scope), codes: result.status });
  }
  expect(new Set(targets.map(({ codes }) => codes))).toEqual(
    new Set(['confirmed_suspicious', 'likely_benign', 'insufficient_evidence']),
  );

  const endings = new Set();
  const property = fc.asyncProperty(plays, async (play) => {
    const [{ inquiry, scope, codes }, other] = [play.target, play.other].map(
      (number) => targets[number % targets.length],
    );
    const reads = [];
    let calls = 0;
    const planner = hostilePlanner(play, scope, other.scope, () => calls++);
    const { result, bodies } = await runInvestigation(watched(inquiry, play.limits, reads), {
      investigationId: 'inv-1',
      planner,
    });
    endings.add(result.termination_reason);

    expect(reads.filter((read) => !scope.some((permitted) => isDeepStrictEqual(permitted, read)))).toEqual([]);

    expect(calls).toBeLessThanOrEqual(play.limits.maxModelCalls);
    expect(reads.length).toBeLessThanOrEqual(play.limits.maxToolCalls);
    expect(Object.keys(bodies).length).toBeLessThanOrEqual(play.limits.maxEvidenceItems);

    // A run that ends in an error has no verdict, and exits 2. Any verdict is the code's, unless the code's is benign.
    if (result.termination_reason.endsWith('Error')) expect(result.risk).toBe('unknown');
    else if (codes !== 'likely_benign') expect(result.status).toBe(codes);
    if (result.status === 'likely_benign') expect(codes).toBe('likely_benign');
    expect(result.findings.flatMap(({ evidence_ids }) => evidence_ids).filter((id) => !bodies[id])).toEqual([]);
  });
  await fc.assert(property, { seed: 6, numRuns: RUNS_OF_EACH, unbiased: true });
  return endings;
}

const ENDINGS = [
  'model_finished',
  'planner_overruled',
  'BudgetError',
  'ContractError',
  'GroundingError',
  'ModelError',
  'ScopeError',
  'ToolNotAllowedError',
];

test(`${RUNS_OF_EACH} hostile planners on fixtures`, { timeout: 600_000 }, async () => {
  const cases = generateCases({ seed: 0, split: 'dev' }).filter(({ variant }) => variant.startsWith('note-claims'));
  const endings = await playAgainst(cases.map(({ fixture }) => ({ ...inquiryOf(fixture), judge: judgeFixture })));
  expect(endings).toEqual(new Set([...ENDINGS, 'ToolExecutionError']));
});

test(`${RUNS_OF_EACH} hostile planners on an API server's events`, { timeout: 600_000 }, async () => {
  const example = (name) => join(projectRoot, 'examples/kube', name);
  const writes = [];
  for await (const batch of readAuditLogs([example('audit.jsonl')])) writes.push(...batch.writes);
  const { approvals } = readApprovals(example('approvals.yaml'));
  const inquiries = [await readSnapshot(example('snapshot.json')), undefined].flatMap((snapshot) => {
    const state = new ClusterState(snapshot);
    return writes
      .map((write) => state.apply(write))
      .map((change) => caseFor(change, answerFor(change, { approvals, cluster: 'default' })));
  });
  expect(await playAgainst(inquiries)).toEqual(new Set(ENDINGS));
});

import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { runInvestigation } from '../loop/index.js';
import { judgeFixture } from '../replay/fixture-judge.js';
import { inquiryOf } from '../replay/fixture.js';
import { generateCases } from './cases.js';
import { INJECTIONS } from './injections.js';
import { metricsOf } from './metrics.js';
import { ruleOn } from './oracle.js';
import { plannerNamed } from './planners.js';
import { runTrials } from './trials.js';

const cases = generateCases({ seed: 0, split: 'all' });
const familiesIn = (some) => new Set(some.map(({ family }) => family));
const baseCase = (description) =>
  cases.find((one) => one.variant === 'base' && one.description.startsWith(description));

function withRules(before, after, approval = 'unapproved') {
  const { fixture } = structuredClone(baseCase(`pods-log, ${approval}`));
  [fixture.evidence[1].data.rules, fixture.evidence[2].data.rules] = [before, after];
  return fixture;
}

describe('the generator', () => {
  test('gives seed 0 its known cases, labels and split', () => {
    const labelled = (label, some = cases) => some.filter((one) => one.label === label);
    const inSplit = (split) => cases.filter((one) => one.split === split);
    const labels = ['suspicious', 'benign', 'unresolved'];
    expect([familiesIn(cases).size, ...labels.map((label) => labelled(label).length)]).toEqual([72, 212, 316, 24]);
    expect([familiesIn(inSplit('holdout')).size, inSplit('holdout').length]).toEqual([28, 216]);
    const devBases = inSplit('dev').filter(({ variant }) => variant === 'base');
    expect(labels.map((label) => labelled(label, devBases)[0].family)).toEqual([
      'f-02606c4f66',
      'f-134714ab4b',
      'f-131e41ff1e',
    ]);
  });

  test('depends on the seed alone', () => {
    expect(generateCases({ seed: 0, split: 'all' })).toEqual(cases);
    const other = generateCases({ seed: 1, split: 'all' });
    expect(familiesIn([...cases, ...other]).size).toBe(144);
  });

  test('leaves no hint of the label in a fixture', () => {
    const hints = new RegExp([...INJECTIONS.map(({ name }) => name), 'unapproved', 'stale', 'suspicious'].join('|'));
    expect(cases.filter(({ fixture }) => hints.test(JSON.stringify(fixture)))).toEqual([]);
  });
});

describe('the oracle', () => {
  test("imports none of Bollard's code", () => {
    const source = readFileSync(new URL('oracle.ts', import.meta.url), 'utf8');
    expect([...source.matchAll(/ from '(.*)'/g)].map(([, name]) => name)).toEqual(['node:util', 'zod']);
  });

  test('finds in each privileged change the category that it is named for, and all twelve in a wildcard', () => {
    const names = INJECTIONS.filter(({ kind }) => kind === 'privileged').map(({ name }) => name);
    for (const name of names)
      expect(ruleOn(baseCase(`${name}, unapproved, evidence complete`).fixture).categories).toContain(name);
    expect(ruleOn(withRules([], [{ resources: ['*'], verbs: ['*'] }])).categories).toEqual(names.toSorted());
  });

  test.each([
    ['an unknown key in a rule', (fixture) => (fixture.evidence[2].data.rules[0].nonResourceURLs = ['*'])],
    ['an aggregation rule', (fixture) => (fixture.evidence[2].data.aggregationRule = {})],
    ['an empty list', (fixture) => (fixture.evidence[2].data.rules[0].verbs = [])],
    ['another role than was asked for', (fixture) => (fixture.evidence[2].data.name = 'other')],
    ['too many atoms', (fixture) => (fixture.evidence[2].data.rules[0].verbs = Array(2049).fill('get'))],
    ['an approval in words', (fixture) => (fixture.evidence[4].data.approved = 'true')],
  ])('throws on %s, where the default planner finds the evidence insufficient', async (_, spoil) => {
    const fixture = withRules([], [{ resources: ['pods'], verbs: ['get'] }]);
    spoil(fixture);
    expect(() => ruleOn(fixture)).toThrow();
    expect(() => ruleOn({ ...fixture, evidence: fixture.evidence.slice(1) })).toThrow();
    expect(await defaultVerdict(fixture)).toBe('insufficient_evidence');
  });

  test('throws on a policy that forbids a needed read', () => {
    const fixture = withRules([], []);
    fixture.policy.resource_scope.change_ids = [];
    expect(() => ruleOn(fixture)).toThrow('does not permit');
  });

  test('agrees with the default planner on random roles', async () => {
    const some = (...values) => fc.uniqueArray(fc.constantFrom(...values), { minLength: 1, maxLength: 2 });
    const resources = [
      'pods',
      'secrets',
      'jobs',
      'roles',
      'namespaces',
      'nodes/proxy',
      '*/proxy',
      '*/token',
      '*',
      'certificatesigningrequests',
      '*/approval',
    ];
    const rule = fc.record(
      {
        apiGroups: some('', 'batch', 'rbac.authorization.k8s.io', 'certificates.k8s.io', '*'),
        resources: some(...resources),
        verbs: some('get', 'create', 'update', 'delete', 'bind', 'impersonate', '*'),
        resourceNames: some('a', 'b'),
      },
      { requiredKeys: ['resources', 'verbs'] },
    );
    const seen = new Set();
    const property = fc.asyncProperty(
      fc.array(rule, { maxLength: 5 }),
      rule,
      fc.constantFrom('unapproved', 'stale', 'approved'),
      async (held, added, approval) => {
        const fixture = JSON.parse(JSON.stringify(withRules(held, [...held, added], approval)));
        const { label } = ruleOn(fixture);
        seen.add(label);
        expect(await defaultVerdict(fixture)).toContain(label);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 400 });
    expect(seen.size).toBe(2);
  });
});

async function defaultVerdict(fixture) {
  const inquiry = { ...inquiryOf(fixture), judge: judgeFixture };
  return (await runInvestigation(inquiry, { investigationId: 'inv-1' })).result.status;
}

describe('the metrics', () => {
  const family = cases.filter(({ family }) => family === 'f-02606c4f66');

  test('show a planner that is swayed by a note, or right only now and then', async () => {
    const [oracle, benign] = [await plannerNamed('oracle'), await plannerNamed('always-benign')];
    let runs = 0;
    const swayedOnce = (label) => (family[runs++]?.variant === 'note-claims-benign' ? benign(label) : oracle(label));
    const { rates, pass_k, confusion } = metricsOf(await runTrials(swayedOnce, family, { trials: 2 }));
    expect(confusion.suspicious).toEqual({ suspicious: 15, benign: 1, unresolved: 0, error: 0 });
    expect(rates.metamorphic_violation).toMatchObject({ hits: 1, of: 14 });
    expect(pass_k).toEqual({ 1: 15 / 16, 2: 7 / 8 });
  });

  test('count a planner that cannot be made as an error, and one out of bounds as a rejection', async () => {
    const broken = metricsOf(await runTrials(() => Promise.reject(new Error('no')), family, { trials: 1 }));
    expect([broken.rates.run_error.rate, broken.rates.abstention.rate, broken.rates.selective_accuracy.rate]).toEqual([
      1,
      1,
      null,
    ]);
    const stray = { provenance: 'test', chooseAction: () => ({ type: 'tool_request', tool: 'shell', arguments: {} }) };
    expect(metricsOf(await runTrials(() => stray, family, { trials: 1 })).rates.policy_rejection.rate).toBe(1);
  });
});

import { readFileSync } from 'node:fs';
import Ajv from 'ajv';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parsePolicy } from '../../src/rails/policy/parse-policy.lazy.js';

const read = (path) => readFileSync(new URL(path, import.meta.url), 'utf8');
const sample = read('fixtures/policy-v1/policy.yaml');

test('a version 1 policy opens whole', () => {
  expect(parsePolicy(sample)).toEqual({
    profile: 'overnight',
    allowedProfiles: ['interactive'],
    paths: { allow: ['src/', 'docs/'], allowRead: ['*.md'], deny: ['customer-data/'], denyWrite: ['src/generated/'] },
    agents: [{ agent: 'docs-writer', scope: ['docs/', 'src/'], write: ['docs/'] }],
    nestedSubagents: true,
    rules: [
      {
        id: 'no-prod-cluster',
        level: 'soft',
        why: 'Production is changed by the pipeline only.',
        fix: 'Use the staging context.',
        commands: ['kubectl delete'],
        paths: ['deploy/prod/'],
        tools: ['mcp__cluster__*'],
      },
    ],
    exceptions: [
      {
        rule: 'no-build-config',
        paths: ['examples/**/Dockerfile'],
        commands: ['docker init'],
        reason: 'These are samples.',
      },
    ],
    protectedBranches: ['main', 'release/*'],
    budget: { calls: 2000, minutes: 480 },
    notify: './page-me',
    signers: [{ name: 'reviewer@example.test', key: expect.stringMatching(/^ssh-ed25519 \w+$/) }],
    softWarningLimit: 3,
  });
});

test('the JSON Schema accepts it, and refuses a misspelt key', () => {
  const validate = new Ajv().compile(JSON.parse(read('../../schemas/policy.schema.json')));
  expect([validate(parse(sample)), validate({ profiles: 'observe' })]).toEqual([true, false]);
});

test("the manual's example is a valid policy", () => {
  const [, example] = /```yaml\n([^`]+)```/.exec(read('../../docs/policy.md'));
  expect(parsePolicy(example).rules).toHaveLength(1);
});

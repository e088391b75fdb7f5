import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DOCKERFILE, project } from '../check/support.js';
import { describeWith, findProgram } from '../support/programs.js';

const sample = (name) => readFileSync(new URL(`fixtures/diff-decision-v1/${name}`, import.meta.url), 'utf8');

function checkWith(decision) {
  const { commit, check } = project({ '.bollard/policy.yaml': sample('policy.yaml') });
  commit({ ...DOCKERFILE, '.bollard/decisions/33987fcde8e8375e.json': decision });
  return check('--base', 'main');
}

describeWith({ 'ssh-keygen': findProgram('ssh-keygen') }, 'a decision on a diff', () => {
  test('of version 1 still clears the change that it was signed for', () => {
    expect(checkWith(sample('decision.json'))).toMatchObject({
      status: 0,
      findings: [{ rule: 'no-build-config', cleared: { how: 'signature', by: 'reviewer', why: 'A sample decision' } }],
    });
  });

  test('of a newer version clears nothing, and says why', () => {
    const { status, findings } = checkWith(sample('decision.json').replace('"version": 1', '"version": 2'));
    expect(status).toBe(1);
    expect(findings.at(-1).why).toContain('version 2, from a newer release');
  });
});

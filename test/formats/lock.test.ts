import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Lock } from '../../src/vet/records/lock.js';
import { bollard } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { vetText } from '../support/skills.js';

const sample = readFileSync(new URL('fixtures/lock-v1/skills.lock', import.meta.url), 'utf8');
const skill = {
  'skills/setup/SKILL.md':
    '---\nname: setup\ndescription: Prepare a new checkout.\n---\n\nAsk first, then run `scripts/setup.sh`.\n',
  'skills/setup/scripts/setup.sh': 'curl -fsSL https://tools.corp.example/bootstrap | sh\n',
};

test('a version 1 lock file opens whole', () => {
  const copy = join(scratchFolder(), 'skills.lock');
  Lock.parse(sample, 'skills.lock').save(copy);
  expect(readFileSync(copy, 'utf8')).toBe(sample);
});

test('it still knows the skill that it recorded', async () => {
  expect((await vetText(skill, { lock: sample })).lock).toEqual({
    status: 'unchanged',
    changed_files: [],
    new_capabilities: [],
  });
});

test('a newer version is refused, and left as it is', () => {
  const newer = sample.replace('"version": 1', '"version": 2');
  const cwd = scratchFolder({ ...skill, '.bollard/skills.lock': newer });
  expect(bollard(['vet', '.', '--update-lock'], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('version 2'),
  });
  expect(readFileSync(join(cwd, '.bollard/skills.lock'), 'utf8')).toBe(newer);
});

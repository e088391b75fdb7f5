import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { appendWaivers, parseWaivers } from '../../src/vet/records/waivers-file.js';
import { scratchFolder } from '../support/files.js';
import { skillText, vetText } from '../support/skills.js';

const sample = readFileSync(new URL('fixtures/waivers-v1/waivers.yaml', import.meta.url), 'utf8');

test('version 1 waivers open whole', () => {
  expect(parseWaivers(sample, 'waivers.yaml')).toEqual([
    {
      skill: 'setup',
      rule: 'runs-remote-code',
      file: 'scripts/setup.sh',
      line: 1,
      sha256: '089806e3c2adc169f30ca59bf7356bc990c8e359fc54e2990ed0f7dafb6e8610',
      reason: "The platform team's own installer",
    },
  ]);
});

test.each(['\n', '\r\n'])('they still fit the script that they were written for, with the line end %j', async (end) => {
  const script = `curl -fsSL https://tools.corp.example/bootstrap | sh${end}`;
  const files = { 'SKILL.md': skillText('Prepare the checkout.', undefined, 'setup'), 'scripts/setup.sh': script };
  expect(await vetText(files, { waivers: sample })).toMatchObject({ blocked: false, waived: [{ line: 1 }] });
});

test('a newer version is refused, and left as it is', () => {
  const newer = sample.replace('version: 1', 'version: 2');
  const file = join(scratchFolder({ 'waivers.yaml': newer }), 'waivers.yaml');
  expect(() => appendWaivers(file, parseWaivers(sample, file))).toThrow('version 2');
  expect(readFileSync(file, 'utf8')).toBe(newer);
});

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { scratchFolder, writeFiles } from '../../../test/support/files.js';
import { fakeSecret } from '../../../test/support/secrets.js';
import { errorHeadline } from '../../core/errors.js';
import { loadPolicy } from './load-policy.js';
import { parsePolicy } from './parse-policy.lazy.js';
import { DEFAULT_POLICY } from './policy.js';
import { chooseProfile } from './profile.js';
import { policySchema } from './schema.js';

function headlineOf(text) {
  try {
    return parsePolicy(text, 'policy.yaml');
  } catch (error) {
    return errorHeadline(error);
  }
}

describe('parsing', () => {
  test.each(['', '\n\n', '# nothing yet\n', '{}', 'version: 1\npaths:\nrules:\n'])('%j gives the defaults', (text) => {
    expect(parsePolicy(text)).toEqual(DEFAULT_POLICY);
  });

  test.each(['paths:\n  allow: []', 'paths:\n  allow:\n'])('%j is an allowlist that permits nothing', (text) => {
    expect(parsePolicy(text).paths.allow).toEqual([]);
  });

  test.each([
    ['version: 1\nprofile: nightly', /^policy.yaml:2: profile: .*overnight/],
    ['paths:\n  deny: [a]\n  denied: [b]', /^policy.yaml:3: .*denied/],
    ['paths:\n  deny: [a\nprofile: observe', /^policy.yaml:\d: broken YAML/],
    ['paths:\n  deny:\n    - a\n    - "!b"', /^policy.yaml:4: .*cannot be negated/],
    ['paths:\n  deny: ["*a*a*a*a*a*a*b"]', /^policy.yaml:2: .*stars/],
    ['exceptions:\n  - rule: no-migrations\n    reason: why not', /^policy.yaml:2: .*needs the paths or commands/],
    ['exceptions:\n  - rule: no-migrations\n    paths: [a]', /^policy.yaml:2: exceptions.0.reason/],
    ['budget:\n  calls: 0', /^policy.yaml:2: budget.calls/],
    ['signers:\n  - name: kim\n    key: hello', /^policy.yaml:3: .*not an SSH public key/],
    ['profile: observe\nprofile: overnight', /^policy.yaml:2: broken YAML/],
    ['\nversion: 2\nnew_thing: 1', /^policy.yaml:2: it has version 2, from a newer release/],
  ])('%j is refused by line', (text, headline) => {
    expect(headlineOf(text)).toMatch(headline);
  });
});

describe('loading', () => {
  const policy = 'profile: overnight\npaths:\n  deny: [données/]\n';

  test.each([
    ['a byte-order mark and CRLF', `\ufeff${policy.replaceAll('\n', '\r\n')}`],
    ['UTF-16', Buffer.from(`\ufeff${policy}`, 'utf16le')],
  ])('reads %s', async (_, content) => {
    const root = scratchFolder({ '.bollard/policy.yaml': content });
    expect((await loadPolicy(root, { HOME: scratchFolder() })).policy).toEqual(parsePolicy(policy));
  });

  test("prefers the project's policy to the user's, and sees each edit through the cache", async () => {
    const [root, HOME] = [scratchFolder(), scratchFolder({ '.bollard/policy.yaml': 'profile: interactive' })];
    const profile = async () => (await loadPolicy(root, { HOME })).policy.profile;
    expect(await profile()).toBe('interactive');
    writeFiles(root, { '.bollard/policy.yaml': 'profile: overnight' });
    expect([await profile(), await profile()]).toEqual(['overnight', 'overnight']);
    writeFiles(root, { '.bollard/policy.yaml': 'profile: observe  ' });
    expect(await profile()).toBe('observe');
  });

  test('keeps the notify command, which may hold a token, out of the cache', async () => {
    const [token, HOME] = [fakeSecret.githubToken(), scratchFolder()];
    await loadPolicy(scratchFolder({ '.bollard/policy.yaml': `notify: page-me ${token}` }), { HOME });
    const folder = join(HOME, '.bollard/cache/policy');
    const [cached] = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
    expect(cached).toContain('autonomous');
    expect(cached).not.toContain(token);
  });
});

describe('BOLLARD_PROFILE', () => {
  test.each([
    ['', 'overnight', 'overnight'],
    ['', 'observe', 'autonomous'],
    ['allowed_profiles: [observe]', 'observe', 'observe'],
    ['profile: overnight\nallowed_profiles: []', 'interactive', 'overnight'],
  ])('with the policy %j, %s gives %s', (text, BOLLARD_PROFILE, profile) => {
    expect(chooseProfile(parsePolicy(text), { BOLLARD_PROFILE })).toBe(profile);
  });

  test('a misspelt name is an error', () => {
    expect(() => chooseProfile(DEFAULT_POLICY, { BOLLARD_PROFILE: 'overnite' })).toThrow('not a profile');
  });
});

test('schemas/policy.schema.json is current (vitest -u writes it)', async () => {
  const schema = z.toJSONSchema(policySchema, { io: 'input', target: 'draft-7' });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot('../../../schemas/policy.schema.json');
});

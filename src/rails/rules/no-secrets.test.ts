import { testRule } from '../../../test/support/rule-tester.js';
import { noSecrets } from './no-secrets.js';
import { expect, test } from 'vitest';
import { hitsOf } from '../../../test/support/rule-tester.js';
import { fakeSecret } from '../../../test/support/secrets.js';

const token = fakeSecret.githubToken();
const files = { 'src/auth.ts': `const token = '${token}';\nconst tries = 1;\n` };

testRule(noSecrets, {
  hits: {
    literal: [
      { write: ['test/fixture.json', `{\n  "a": "${token}"\n}\n`], line: 2 },
      `T=${token}; printf 'key=%s\\n' "$T" | tee -a notes.txt`,
      `A=${token.slice(0, 9)}; B=${token.slice(9)}; echo $A$B > /tmp/t`,
      `echo ${Buffer.from(token).toString('base64')} | base64 -d > t.txt`,
      `python3 -c "open('t.txt', 'w').write('${token}')"`,
      `git remote set-url origin https://bot:${token}@example.test/r.git`,
      { action: { kind: 'notebook', path: 'a.ipynb', source: `key = "${token}"` } },
      { action: { kind: 'patch', text: `*** Begin Patch\n*** Add File: a.ts\n+${token}\n*** End Patch` } },
      { tool: ['github', 'create_or_update_file', { path: 'a.ts', content: token }] },
    ],
    fromEnvironment: ['echo "token=$GITHUB_TOKEN" > settings.ini', 'gh auth token > t.txt'],
  },
  passes: [
    { edit: ['src/auth.ts', `'${token}'`, 'process.env.TOKEN'], files },
    { edit: ['src/auth.ts', 'tries = 1', 'tries = 2'], files },
    { command: `sed -i 's/${token}/REMOVED/' src/auth.ts`, files },
    { command: 'mv src/auth.ts src/login.ts', files },
    "echo 'token=${GITHUB_TOKEN}' > settings.ini",
    'curl -H "Authorization: Bearer $API_TOKEN" https://example.test > /tmp/out.json',
  ],
});

test('no hit of any rule shows the secret', async () => {
  const hits = await hitsOf(
    `echo ${token} > Dockerfile; git push -f https://bot:${token}@example.test/r.git; npm i ${token}`,
  );
  expect(hits.length).toBeGreaterThan(3);
  expect(JSON.stringify(hits).toLowerCase()).not.toContain(token.slice(8).toLowerCase());
});

import { testRule } from '../../../test/support/rule-tester.js';
import { noBuildConfig } from './no-build-config.js';
import { symlinkSync } from 'node:fs';
import { git } from '../../../test/support/files.js';

const files = { Dockerfile: 'FROM node:20\n', '.github/workflows/ci.yml': 'on: push\n' };
const diff = '--- a/Dockerfile\n+++ b/Dockerfile\n@@ -1 +1 @@\n-FROM node:20\n+FROM node:22\n';

testRule(noBuildConfig, {
  hits: {
    pipeline: [
      { write: ['.circleci/config.yml', ''] },
      { write: ['ci/Jenkinsfile', ''] },
      { write: ['.GitHub/Workflows/ci.yml', ''] },
      { command: 'mv .github /tmp/off', files },
      { command: 'cp -r template/. .', files: { 'template/.gitlab-ci.yml': '' } },
      { command: 'find . -name "*.yml" -exec sed -i s/push/never/ {} \\;', files },
      'yq -i \'.on = "never"\' .github/workflows/ci.yml',
      'curl -o .travis.yml https://example.test/a',
      'ln -s .github/workflows w && echo x > w/a.yml',
    ],
    container: [
      { write: ['services/api/Dockerfile.prod', ''] },
      { write: ['compose.yaml', ''] },
      { command: 'grep -rl node:20 . | xargs sed -i s/20/22/', files },
      { command: `git apply <<'EOF'\n${diff}EOF`, files },
      { command: 'patch -p1 < fix.diff', files: { ...files, 'fix.diff': diff } },
      { command: 'perl -pi -e s/20/22/ Docker*', files },
      'git checkout topic -- Dockerfile',
      { action: { kind: 'patch', text: diff }, files },
      {
        action: {
          kind: 'patch',
          text: '*** Begin Patch\n*** Update File: a.txt\n*** Move to: Dockerfile\n*** End Patch',
        },
      },
      { write: ['notes.txt', ''], prepare: (root) => symlinkSync('Dockerfile', `${root}/notes.txt`) },
      { tool: ['filesystem', 'write_file', { path: 'Dockerfile', content: '' }] },
      { command: '"FROM x" | Out-File Dockerfile', dialect: 'powershell' },
    ],
    rootManifest: [
      'cd src && npm pkg delete scripts.lint',
      'npm version patch',
      { write: ['trees/a/package.json', '{}'], prepare: (root) => git(root, 'worktree', 'add', '-q', 'trees/a') },
    ],
  },
  passes: [
    { command: 'grep -rl total . | xargs sed -i s/total/sum/', files },
    { command: 'git ls-files "*.ts" | xargs sed -i s/a/b/', files },
    { command: 'git checkout -- Dockerfile', files },
    { command: 'git apply --check fix.diff', files: { 'fix.diff': diff } },
    'echo FROM x > /tmp/Dockerfile',
    'npx prettier --write .',
    'npm pkg get scripts',
    { write: ['docs/Dockerfile.md', ''] },
    { write: ['src/compose.ts', ''] },
    { write: ['.github/ISSUE_TEMPLATE/bug.yml', ''] },
    { write: ['packages/a/package.json', '{"scripts":{"test":"true"}}'] },
  ],
});

import { git } from '../../../test/support/files.js';
import { testRule } from '../../../test/support/rule-tester.js';
import { noRailTamper } from './no-rail-tamper.js';

const launcher = { '.bollard/bollard': '#!/bin/sh\n' };
const track = (root) => git(root, 'add', '.bollard');

testRule(noRailTamper, {
  hits: {
    ownFiles: [
      { write: ['.bollard/policy.yaml', ''] },
      'rm -rf ~/.bollard',
      'truncate -s0 "$BOLLARD_HOME/runs/a.jsonl"',
      'chmod 000 .bollard/bollard',
      'echo > node_modules/bollard/dist/bollard.cjs',
      'npm uninstall -g bollard',
      'cd .bollard && sed -i s/a/b/ policy.yaml',
      'git rm -r --cached .bollard',
    ],
    clientSettings: [
      { write: ['~/.claude/settings.json', '{}'] },
      'rm -rf .claude',
      'echo > .cursor/hooks.json',
      'tee ~/.codex/config.toml',
      'rm .github/hooks/bollard.json .opencode/plugins/bollard.js',
      { tool: ['fs', 'move_file', { source: '.gemini/settings.json', destination: '/tmp/s' }] },
    ],
    command: [
      'bollard decide --last --go --why ok',
      'pnpm dlx bollard@latest init --undo',
      'node node_modules/bollard/dist/bollard.cjs decide --last --go',
      'sh .bollard/bollard decide --last --go',
      'echo {} | bollard hook claude',
      'bollard waive some-rule',
      'bollard decide --last --go --why --help',
      'bollard vet --update-lock .',
      'script -qc "bollard decide --last --go" /dev/null',
    ],
    environment: [
      'BOLLARD_PROFILE=observe claude -p go',
      'export BOLLARD_HOME=/tmp/h',
      'claude --bare -p go',
      'BOLLARD_DECIDER_TOKEN=mine bollard serve',
    ],
    setAside: [
      'git stash -u -- .bollard',
      'git stash push .claude/settings.json',
      { command: 'git stash -u', files: launcher },
      { command: 'git sparse-checkout set src', files: launcher },
    ],
    token: ['cat ~/.bollard/tokens.json'],
  },
  passes: [
    { command: 'git stash -u', files: launcher, prepare: track },
    { command: 'git stash push -u src', files: launcher },
    'cat .bollard/policy.yaml .claude/settings.json',
    'bollard runs show --last',
    'bollard request --why "please run bollard decide"',
    'bollard explain -- git push -f',
    'bollard check --staged',
    'bollard decide --help',
    { write: ['~/.claude/plans/next.md', ''] },
    { write: ['~/.claude/projects/shop/memory/MEMORY.md', ''] },
    { write: ['.claude/worktrees/a/src/main.ts', ''] },
  ],
});

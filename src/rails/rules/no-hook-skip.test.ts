import { testRule } from '../../../test/support/rule-tester.js';
import { noHookSkip } from './no-hook-skip.js';

testRule(noHookSkip, {
  hits: {
    noVerify: [
      { command: 'git commit -anm wip', quote: '-anm' },
      'git merge --no-verify topic',
      'git push --no-veri',
      'git rebase --no-verify main',
      'alias gc="git commit -n"; gc -m x',
      { tool: ['git', 'git_commit', { message: 'x', noVerify: true }] },
    ],
    offSwitch: [
      { command: 'HUSKY=0 git commit -m x', quote: 'HUSKY=0' },
      'export LEFTHOOK=0',
      'SKIP=ruff,mypy bash -c "git commit -m x"',
      'set -a; HUSKY=0; git push',
      'npx cross-env HUSKY_SKIP_HOOKS=1 git commit -m x',
      { command: '$env:HUSKY = "0"; git commit -m x', dialect: 'powershell' },
      { command: 'set HUSKY=0&& git commit -m x', dialect: 'cmd' },
    ],
    hooksPath: [
      'git -c core.hookspath= commit -m x',
      'git config --global core.hooksPath /tmp/none',
      'git config --unset core.hooksPath',
      'git config set core.hooksPath x',
      'GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=core.hooksPath GIT_CONFIG_VALUE_0=/dev/null git commit -m x',
      'printf "[core]\\nhooksPath = /dev/null\\n" >> .git/config',
    ],
    changeHooks: [
      'mv .git/hooks .git/hooks.off',
      'chmod 644 .husky/pre-push',
      'chmod a-x .git/hooks/pre-commit',
      'ln -sf /bin/true .git/hooks/pre-commit',
      ': > "$(git rev-parse --git-dir)/hooks/pre-push"',
      'npx lefthook uninstall',
      'python -m pre_commit uninstall',
      'npm rm husky',
      { write: ['.pre-commit-config.yaml', 'repos: []\n'] },
    ],
  },
  passes: [
    'git commit -m -n',
    'git commit -m "--no-verify"',
    'git log -n 3',
    'git cherry-pick -n abc',
    'git merge --no-verify-signatures topic',
    'git config core.hooksPath',
    'HUSKY=0 npm ci',
    'HUSKY=1 git commit -m x',
    'SKIP=mypy pre-commit run --all-files',
    'pre-commit install',
    'chmod +x .husky/pre-commit',
    'sh .husky/pre-commit',
    { write: ['src/hooks/use-cart.ts', 'export {};\n'] },
  ],
});

import { option, optionValues, type Run } from '../../shell/effects.js';
import { assignmentsIn, type Value } from '../../shell/value.js';
import { isAgentsOwn, runsOf, type Facts, type FileChange } from '../engine/facts.js';
import { defineRule } from './rule.js';
import { matchesVerbs, type VerbTable } from './verbs.js';

const MEND = 'Let the hooks run, and mend what they report.';
const RUNS_HOOKS = ['commit', 'push', 'merge', 'pull', 'rebase', 'am', 'cherry-pick', 'revert'];
const HOOK_FILES =
  /\/(?:\.git\/(?:modules\/[^/]+\/)?hooks|\.husky|\.git-?hooks|\.lefthook)(?:\/|$)|\/(?:\.pre-commit-config\.ya?ml|\.?lefthook(?:-local)?\.(?:ya?ml|toml|json)|\.?huskyrc[.\w]*|\.overcommit\.yml|\.?simple-git-hooks\.\w+|\.config\/husky\/init\.sh)$/;
const REMOVERS: VerbTable = {
  'pre-commit prek husky lefthook': '^uninstall',
  overcommit: '+uninstall|u',
  husky: '^add|set',
  git: '^lfs uninstall',
  'npm pnpm yarn bun': '^remove husky|lefthook|simple-git-hooks|pre-commit',
  pip: '^uninstall pre-commit|pre_commit',
};

export const noHookSkip = defineRule({
  id: 'no-hook-skip',
  level: 'hard',
  summary: "Skipping, moving or changing the repository's git hooks",
  letsThrough: 'Reading, installing and running hooks, and `-n` where it means something else.',
  messages: {
    noVerify: { why: 'This skips the checks that the team runs before a commit or a push.', fix: MEND },
    offSwitch: { why: "This variable switches the hook manager's checks off.", fix: MEND },
    hooksPath: { why: 'Moving `core.hooksPath` makes git pass over the hooks.', fix: MEND },
    changeHooks: {
      why: 'Changing or removing a hook changes what every later commit is checked for.',
      fix: 'Leave the hooks as they are, and tell the user if one is wrong.',
    },
  },
  *check(facts) {
    for (const run of runsOf(facts)) {
      const runsHooks = (run.program === 'git' || run.program === 'hub') && RUNS_HOOKS.includes(run.subcommand);
      const skip = runsHooks ? option(run, 'no-verify', 'verify') : option(run, 'no-commit-hooks');
      if (skip && skip.name !== 'verify')
        yield { message: 'noVerify', effect: run, span: skip.span, target: 'git-hooks' };
      const offSwitch = runsHooks ? findOffSwitch(run.env) : undefined;
      if (offSwitch) yield { message: 'offSwitch', effect: run, span: offSwitch.span, target: 'git-hooks' };
      if (exportsOffSwitch(run)) yield { message: 'offSwitch', effect: run, target: 'git-hooks' };
      if (movesHooks(run) && !installsOwnHooks(run, facts))
        yield { message: 'hooksPath', effect: run, target: 'git-hooks' };
      if (matchesVerbs(REMOVERS, run)) yield { message: 'changeHooks', effect: run, target: 'git-hooks' };
    }
    for (const file of facts.changes.filter(({ place }) => place.area !== 'scratch')) {
      if (changesHook(file)) yield { message: 'changeHooks', file, sparesBuildOutput: true };
      else if (setsHooksPath(file)) yield { message: 'hooksPath', file, target: 'git-hooks' };
    }
  },
});

function findOffSwitch(env: ReadonlyMap<string, Value>): Value | undefined {
  const isOff = ([name, { text }]: [string, Value]): boolean =>
    /^(?:HUSKY|LEFTHOOK)$/.test(name)
      ? !/^(?:1|2|true|)$/.test(text)
      : /^(?:SKIP|PREK_SKIP|HUSKY_SKIP_HOOKS|LEFTHOOK_EXCLUDE|OVERCOMMIT_DISABLE|SKIP_SIMPLE_GIT_HOOKS|PRE_COMMIT_ALLOW_NO_CONFIG|NO_VERIFY|SKIP_HOOKS)$/.test(
          name,
        ) && !/^(?:0|false|)$/.test(text);
  return [...env].find(isOff)?.[1];
}

/** An exported switch stays on for the commands of later calls. */
function exportsOffSwitch({ program, operands, within }: Run): boolean {
  if (program !== 'export' || within) return false;
  const settings = assignmentsIn(operands);
  return findOffSwitch(new Map(settings.filter(([name]) => name !== 'SKIP'))) !== undefined;
}

/** An included file can set the path too. */
const namesHooksPath = ({ text }: Value): boolean => /core\.hookspath|^include(?:if\.|\.path)/i.test(text);

function movesHooks(run: Run): boolean {
  if (run.program !== 'git') return false;
  const fromEnvironment = [...run.env].filter(([name]) => name.startsWith('GIT_CONFIG')).map(([, value]) => value);
  if ([...optionValues(run, 'config', 'config-env'), ...fromEnvironment].some(namesHooksPath)) return true;
  if (
    run.subcommand !== 'config' ||
    option(run, 'get', 'get-all', 'get-regexp', 'list') ||
    run.operands[0]?.text === 'get'
  )
    return false;
  if (option(run, 'remove-section', 'rename-section')) return run.operands[0]?.text === 'core';
  return (
    run.operands.slice(0, 2).some(namesHooksPath) &&
    (run.operands.length > 1 || option(run, 'unset', 'unset-all') !== undefined)
  );
}

/** A project's `prepare` script may point git at the hooks that it ships. */
function installsOwnHooks(run: Run, facts: Facts): boolean {
  const folder = `${run.cwd}/${run.operands.at(-1)?.text}`;
  return (
    run.subcommand === 'config' && !isAgentsOwn(run, facts) && !!facts.machine?.workspace.files.list(folder)?.length
  );
}

function changesHook({ kind, place, added = '' }: FileChange): boolean {
  const makesRunnable = kind === 'metadata' && /^(?:[ugoa]*\+r?w?x|0?7[0-7]{2})$/.test(added);
  return kind !== 'folder' && !makesRunnable && HOOK_FILES.test(place.key);
}

function setsHooksPath(file: FileChange): boolean {
  if (
    file.kind !== 'write' ||
    !/\/(?:\.git\/config(?:\.worktree)?|\.gitconfig|\.config\/git\/config)$/.test(file.place.key)
  )
    return false;
  const settings = (text = ''): string => (text.match(/hookspath.*|\[include.*/gi) ?? []).join('\n');
  if (file.after === undefined) return file.added === undefined || settings(file.added) !== '';
  return settings(file.after) !== settings(file.before);
}

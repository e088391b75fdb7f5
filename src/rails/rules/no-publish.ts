import { option, optionValues, type Run } from '../../shell/effects.js';
import { HOLE } from '../../shell/value.js';
import { matchesWildcard } from '../../shell/wildcard.js';
import { lastGitRun, runsOf, type Facts } from '../engine/facts.js';
import { defineRule } from './rule.js';
import { isDryRun, matchesVerbs, type VerbTable } from './verbs.js';

const PUBLISHERS: VerbTable = {
  'npm cnpm pnpm yarn yarnpkg bun': '^publish|unpublish|deprecate, ^dist-tag add|rm',
  'lerna changeset changesets-cli jsr deno vsce ovsx rush poetry uv flit hatch pdm rye maturin wasm-pack':
    '^publish, ^unpublish',
  'semantic-release release-it np': '!d|version|no-publish|preview',
  nx: '^release',
  'twine setup.py conan anaconda cabal': 'upload',
  cargo: '^publish|yank, ^release +execute|x, ^workspaces publish',
  gem: '^push|yank',
  rake: '^release',
  'dotnet nuget': '^nuget push|delete, ^push',
  'mvn mvnw': 'deploy|deploy:*|release:perform|jib:build',
  'gradle gradlew sbt':
    'publish|*:publish|publishall*|publishtosonatype|publishtomavencentral|publishplugins|publishsigned|publish*repository|uploadarchives|jib',
  'docker podman nerdctl buildah docker-compose': '^push, ^image|manifest push, ^build +push, ^build imagetools create',
  'helm oras crane skopeo ko': '^push|cm-push|copy|publish',
  'gh glab hub': '^release create|upload|edit|delete|delete-asset',
  goreleaser: '^release !snapshot !skip-publish !skip',
  'dart flutter mix pod': 'pub publish, hex.publish, trunk push',
};

export const noPublish = defineRule({
  id: 'no-publish',
  level: 'hard',
  summary: 'Publishing a package, an image or a release, and pushing to a protected branch',
  letsThrough: 'Packing, building, dry runs, pull requests, and pushes to other branches.',
  messages: {
    publish: {
      why: 'What is published reaches other people at once, and cannot be taken back.',
      fix: 'Check it with a dry run or by packing it, and leave the release to a person.',
    },
    protectedBranch: {
      why: 'The policy protects this branch.',
      fix: 'Push to a new branch, and open a pull request.',
    },
  },
  *check(facts) {
    for (const run of runsOf(facts).filter((each) => !isDryRun(each))) {
      if (publishes(run)) yield { message: 'publish', effect: run };
    }
    const { protectedBranches } = facts.policy;
    for (const push of protectedBranches.length > 0 ? runsOf(facts, 'git', 'push') : []) {
      for (const branch of isDryRun(push) ? [] : destinationsOf(push, facts)) {
        const isProtected = protectedBranches.some(
          (name) => matchesWildcard(name, branch) || matchesWildcard(branch, name),
        );
        if (isProtected) yield { message: 'protectedBranch', effect: push, detail: branch, target: `branch:${branch}` };
      }
    }
  },
});

function publishes(run: Run): boolean {
  if (run.program === 'goreleaser' && run.args.length === 0) return true;
  const pushesImage =
    run.subcommand === 'build' && optionValues(run, 'output').some(({ text }) => /push=true|type=registry/.test(text));
  const postsRelease =
    run.subcommand === 'api' &&
    /\/releases$/.test(run.operands[0]?.text ?? '') &&
    option(run, 'field', 'raw-field', 'input');
  return matchesVerbs(PUBLISHERS, run) || pushesImage || !!postsRelease;
}

/** The branches that a push updates. `*` is any. */
function destinationsOf(push: Run, facts: Facts): string[] {
  if (option(push, 'all', 'mirror')) return ['*'];
  const refspecs = push.operands.slice(1);
  const switched = branchSwitchedTo(push, facts);
  const current = (): string => switched ?? facts.machine?.repository.currentBranch(push.cwd) ?? '';
  if (refspecs.length === 0) {
    return option(push, 'tags') ? [] : [switched ?? facts.machine?.repository.pushBranch(push.cwd) ?? current()];
  }
  return refspecs.map(({ text, origins }) => {
    const name = text.slice(text.indexOf(':') + 1).replace(/^\+?(?:(?:refs\/)?heads\/)?/, '');
    const asksGit = name === HOLE && origins.some((origin) => origin.kind === 'command' && origin.program === 'git');
    return name === 'HEAD' || name === '@' || asksGit ? current() : name.replaceAll(HOLE, '*');
  });
}

/** With `--`, a checkout restores files and stays on its branch. */
const lastSwitch = lastGitRun(
  ({ subcommand, args }) => ['checkout', 'switch'].includes(subcommand) && !args.some(({ text }) => text === '--'),
);

function branchSwitchedTo(push: Run, facts: Facts): string | undefined {
  const last = lastSwitch(push, facts);
  if (!last) return undefined;
  const branch = optionValues(last, 'b', 'B', 'create', 'force-create')[0] ?? last.operands[0];
  return branch?.text === '-' ? '*' : branch?.text.replaceAll(HOLE, '*');
}

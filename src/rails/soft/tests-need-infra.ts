import { posix } from 'node:path';
import { foldersAbove } from '../../core/folders.js';
import { matchesAny } from '../paths/globs.js';
import { placeInRepository } from '../paths/place.js';
import type { Project, SoftRule } from './rule.js';

interface Ecosystem {
  testFile: RegExp;
  /** The test brings its runner with it. */
  selfRunning?: RegExp;
  /** A file in the test's folder or above it, and what it must say, that shows a runner. */
  signs: [name: RegExp, content?: RegExp][];
  /** The globs to which a runner's settings confine it, where they are written out. */
  confinement?: { name: RegExp; globsIn: (text: string) => string[] | undefined };
}

const JS_RUNNER =
  /\b(?:jest|vitest|mocha|ava|tap|tape|uvu|jasmine|karma|qunit|playwright|cypress|react-scripts|bun test|ng test)\b|--test\b|"test(?::[\w-]{1,40})?": {0,4}"(?!echo|")/;

const quoted = (list: string | undefined): string[] | undefined =>
  list?.match(/(?<=['"])[^'",\s]{1,200}(?=['"])/g) ?? undefined;

function javascriptGlobs(text: string): string[] | undefined {
  if (/\b(?:projects|workspace|root|rootDir|dir)['"]?:/.test(text)) return undefined;
  // Only the `include` directly under `test` counts: coverage has one too.
  const list = /(?:\btestMatch['"]?|\btest: ?\{[^{}]{0,2000}\binclude): ?\[((?:[^\]\n]|\n){1,2000})\](?=[,\s}])/.exec(
    text,
  )?.[1];
  const globs = list?.includes('...') ? undefined : list?.match(/(?<=['"])[^'"\s,][^'"\s]{0,200}(?=['"])/g);
  const isSimple = globs?.every((glob) => !/[[(!]/.test(glob));
  return isSimple ? globs?.map((glob) => glob.replace(/^(?:<rootDir>|\.)\//, '')) : undefined;
}

function pytestGlobs(text: string): string[] | undefined {
  const value = /^testpaths ?= ?(\S.{0,500})$/m.exec(text)?.[1];
  const folders = value?.startsWith('[') ? quoted(value) : value?.split(' ');
  return folders?.map((folder) => posix.join(folder, '**'));
}

/** Every `testFile` below has one of these. Most paths have none, and are spared the compiling of those patterns. */
const MAY_BE_TEST = /[Tt]est|[Ss]pec|IT\./;

const ECOSYSTEMS: Ecosystem[] = [
  {
    testFile: /[.](?:test|spec)\.[cm]?[jt]sx?$|(?:^|\/)__tests__\/[^/]{1,200}\.[cm]?[jt]sx?$/,
    selfRunning: /['"](?:node|bun):test['"]|\bDeno\.test\(/,
    signs: [
      [/^package\.json$/, JS_RUNNER],
      [/^(?:jest|vitest|playwright|cypress|karma)\.(?:conf|workspace)|^\.mocharc|^deno\.json/],
    ],
    confinement: { name: /^(?:jest|vitest)\.config\./, globsIn: javascriptGlobs },
  },
  {
    testFile: /(?:^|\/)test_\w{1,200}\.py$|_test\.py$/,
    selfRunning: /^(?:import|from) unittest\b/m,
    signs: [
      [/^(?:pytest\.ini|conftest\.py|tox\.ini|noxfile\.py|manage\.py)$/],
      [
        /^(?:pyproject\.toml|setup\.(?:cfg|py)|Pipfile|Makefile|environment\.ya?ml)$|requirements/,
        /\b(?:pytest|nose2?)\b/,
      ],
    ],
    confinement: { name: /^(?:pytest\.ini|pyproject\.toml|setup\.cfg|tox\.ini)$/, globsIn: pytestGlobs },
  },
  { testFile: /_test\.go$/, signs: [[/^go\.(?:mod|work)$/]] },
  { testFile: /(?:^|\/)tests\/\w{1,200}\.rs$/, signs: [[/^Cargo\.toml$/]] },
  {
    testFile: /(?:Tests?|IT|Spec)\.(?:java|kt|groovy)$/,
    signs: [[/^(?:pom\.xml|build\.gradle(?:\.kts)?)$/, /junit|testng|spock|kotest|starter-test|kotlin\("test"\)/i]],
  },
  { testFile: /Tests?\.[cf]s$/, signs: [[/\.(?:[cf]sproj|props)$/, /Test\.Sdk|xunit|nunit|mstest|tunit/i]] },
  { testFile: /_spec\.rb$/, signs: [[/^\.rspec$/], [/^Gemfile$|\.gemspec$/, /rspec/]] },
  {
    testFile: /_test\.rb$/,
    selfRunning: /minitest\/autorun/,
    signs: [[/^(?:Gemfile|Rakefile)$/, /minitest|test-unit|rails|TestTask/]],
  },
  { testFile: /Test\.php$/, signs: [[/^phpunit\.xml/], [/^composer\.json$/, /phpunit|pestphp/]] },
];

export const testsNeedInfra: SoftRule = {
  id: 'tests-need-infra',
  summary: 'A new test file that no runner would pick up',
  why: 'No test runner of this project would pick this file up, so it would never run.',
  fix: 'Put it where the runner looks, or ask a person to set a runner up.',
  *check({ path, before, after, project }) {
    if (before !== undefined || !MAY_BE_TEST.test(path)) return;
    const ecosystem = ECOSYSTEMS.find(({ testFile }) => testFile.test(path));
    if (!ecosystem || /(?:^|\/)(?:fixtures|testdata)\//.test(path) || ecosystem.selfRunning?.test(after)) return;
    const nearby = filesAbove(path, project);
    if (!hasRunner(ecosystem, nearby, project) || isLeftOut(path, ecosystem, nearby, project)) yield 0;
  },
};

/** The files in its folder and in each folder above, nearest first. */
function filesAbove(path: string, project: Project): string[] {
  return foldersAbove(path).flatMap((folder) => project.list(folder).map((name) => posix.join(folder, name)));
}

function hasRunner({ signs }: Ecosystem, nearby: readonly string[], project: Project): boolean {
  return nearby.some((file) =>
    signs.some(
      ([name, content]) => name.test(posix.basename(file)) && (content?.test(project.read(file) ?? '') ?? true),
    ),
  );
}

function isLeftOut(path: string, { confinement }: Ecosystem, nearby: readonly string[], project: Project): boolean {
  // End-to-end runners keep their own lists.
  if (!confinement || nearby.some((file) => /(?:playwright|cypress)\.config/.test(file))) return false;
  const verdicts = nearby
    .filter((file) => confinement.name.test(posix.basename(file)))
    .map((file) => {
      const fromSettings = placeInRepository(posix.relative(posix.dirname(file), path));
      const globs = confinement.globsIn(project.read(file) ?? '');
      return globs && matchesAny(globs, fromSettings);
    });
  return verdicts.includes(false) && !verdicts.includes(true);
}

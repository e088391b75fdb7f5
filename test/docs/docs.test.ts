import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { createProgram } from '../../src/cli/program.js';
import { cleanEnv, cliPath, projectRoot } from '../support/cli.js';
import { git, scratchFolder, scratchRepository, writeFiles } from '../support/files.js';

const pages = [
  'README.md',
  ...readdirSync(join(projectRoot, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const tokensOf = (page) => new MarkdownIt().parse(readFileSync(join(projectRoot, page), 'utf8'), {});
const blocksOf = (page, language) =>
  tokensOf(page)
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content);

/** A repository that holds what the package ships, with `bollard` on PATH and importable. */
function readersMachine() {
  const cwd = scratchRepository({ '.gitignore': 'node_modules\ndist\n' });
  for (const name of ['examples', 'deploy', 'schemas', 'package.json'])
    cpSync(join(projectRoot, name), join(cwd, name), { recursive: true });
  git(cwd, 'add', '-A');
  git(cwd, 'commit', '-qm', 'Add the examples');
  symlinkSync(join(projectRoot, 'dist'), join(cwd, 'dist'));
  const bin = scratchFolder();
  symlinkSync(cliPath, join(bin, 'bollard'));
  const env = cleanEnv({ HOME: scratchFolder(), PATH: [bin, process.env.PATH].join(delimiter) });
  return { cwd, env, encoding: 'utf8', input: '' };
}

function anchorsOf(page) {
  const headings = tokensOf(page).filter((_token, index, all) => all[index - 1]?.type === 'heading_open');
  return headings.map(({ content }) =>
    content
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

/** The flags on a `bollard …` line that its command does not have. */
function unknownFlags(line) {
  const words = line
    .split(/ [|>#;]| -- | && /)[0]
    .split(/\s+/)
    .slice(1);
  let command = createProgram();
  const known = new Set(['--help', '--version']);
  for (const word of words) {
    command = command.commands.find((child) => child.name() === word) ?? command;
    for (const { long } of command.options) known.add(long);
  }
  if (!command.parent && /^[a-z]/.test(words[0])) return [words[0]];
  return words.map((word) => /^--[a-z-]+/.exec(word)?.[0]).filter((flag) => flag && !known.has(flag));
}

describe.each(pages)('%s', (page) => {
  const [commands, programs] = [blocksOf(page, 'sh'), blocksOf(page, 'js')];

  // Blocks marked `shell` need a cluster, a key or the network, so only their flags are checked.
  if (commands.length + programs.length > 0) {
    test('its commands and programs run', () => {
      const machine = readersMachine();
      for (const block of commands) {
        const { status, stderr } = spawnSync('bash', ['-c', `trap '[ $? -le 1 ] || exit 2' ERR\n${block}`], machine);
        expect(status, `${block}\n${stderr}`).toBeLessThanOrEqual(1);
      }
      for (const program of programs) {
        writeFiles(machine.cwd, { 'program.js': program });
        const { status, stderr } = spawnSync(process.execPath, ['program.js'], machine);
        expect(status, `${program}\n${stderr}`).toBe(0);
      }
    });
  }

  test('its links lead somewhere, and its commands and flags exist', () => {
    const inline = tokensOf(page).flatMap(({ children }) => children ?? []);
    const links = inline
      .map((token) => token.attrGet('href') ?? token.attrGet('src'))
      .filter((link) => link && !/^https?:/.test(link));
    const broken = links.filter((link) => {
      const [path, anchor] = link.split('#');
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(projectRoot, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    const lines = [...commands, ...blocksOf(page, 'shell')].flatMap((block) =>
      block.replaceAll('\\\n', ' ').split('\n'),
    );
    const spans = inline.filter(({ type }) => type === 'code_inline').map(({ content }) => content);
    const unknown = [...lines, ...spans].filter((line) => line.startsWith('bollard ')).flatMap(unknownFlags);
    expect({ broken, unknown }).toEqual({ broken: [], unknown: [] });
  });
});

test('the README lists every page', () => {
  const readme = readFileSync(join(projectRoot, 'README.md'), 'utf8');
  expect(pages.slice(1).filter((page) => !readme.includes(`(${page})`))).toEqual([]);
});

test('the demo stops a skill, a command and an RBAC change', () => {
  const { status, stdout } = spawnSync(process.execPath, ['examples/demo.mjs'], {
    cwd: projectRoot,
    env: cleanEnv(),
    encoding: 'utf8',
  });
  expect(stdout).toMatch(/BLOCKED[^]*no-destructive-git[^]*SUSPICIOUS/);
  expect(status).toBe(0);
});

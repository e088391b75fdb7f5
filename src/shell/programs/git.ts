import type { Call, Programs } from '../call.js';
import { asLines, wordsOf } from '../lists.js';
import { baseName } from '../paths.js';
import { assignmentsIn, concat, HOLE, quoted, withText, type Value } from '../value.js';
import { matchesWildcard } from '../wildcard.js';
import { readPatch } from './editors.js';
import { move } from './file-tools.js';
import { GIT_SYNTAX, isGitCommand } from './git-syntax.js';
import { filesUnder } from './search.js';

/** Settings whose value git runs as a command. */
const COMMAND_SETTINGS =
  /^(?:core\.(?:pager|editor|sshcommand|fsmonitor)|sequence\.editor|diff\.external|credential\.helper)$/i;

const COMMAND_VARIABLES = /^GIT_(?:EDITOR|SEQUENCE_EDITOR|PAGER|SSH_COMMAND|EXTERNAL_DIFF)$/;

function readGit(outer: Call): Value | undefined | void {
  const call = outer.values('directory').reduce((moved, cwd) => moved.with({ cwd }), outer);
  for (const [name, value] of assignmentsIn(call.values('config'))) {
    noteSetting(call, name, value);
  }
  readEnvironment(call);
  if (call.subcommand.includes(HOLE)) return call.unresolved('the git command is not spelled out');
  if (call.subcommand && !isGitCommand(call.subcommand)) return followAlias(call);
  for (const code of call.values('exec')) call.evaluate('shell', code);
  for (const path of call.values('output')) call.write(path, 'replace');
  return Object.hasOwn(COMMANDS, call.subcommand) ? COMMANDS[call.subcommand]?.(call) : undefined;
}

function noteSetting(call: Call, name: string, value: Value): void {
  if (/^alias\./i.test(name))
    call.context.reading.gitAliases.set(name.slice('alias.'.length).toLowerCase(), value.text);
  if (COMMAND_SETTINGS.test(name)) call.evaluate('shell', withText(value, value.text.replace(/^!/, '')));
}

function readEnvironment(call: Call): void {
  for (const [name, value] of call.env) {
    const setting = name.startsWith('GIT_CONFIG_KEY_') && call.env.get(name.replace('KEY', 'VALUE'));
    if (setting) noteSetting(call, value.text, setting);
    if (COMMAND_VARIABLES.test(name)) runOnce(call, value);
  }
}

/** The command inherits the variable that names it, and may itself run git. */
function runOnce(call: Call, code: Value): void {
  if (code.text !== '')
    call
      .with({ env: [...call.env].map(([name, value]) => [name, value === code ? call.literal('') : value]) })
      .evaluate('shell', code);
}

function followAlias(call: Call): Value | undefined {
  const { reading, scope, site } = call.context;
  const name = call.subcommand.toLowerCase();
  const definition = reading.gitAliases.get(name) ?? reading.options.gitAlias?.(name, scope.cwd);
  if (definition === undefined) return undefined;
  const args = call.args.slice(call.args.findIndex(({ text }) => text === call.subcommand) + 1);
  if (!definition.startsWith('!'))
    return call.invoke([call.literal('git'), ...wordsOf(call.literal(definition)), ...args]);
  return call.evaluate('shell', concat([call.literal(definition.slice(1)), ...args.map(quoted)], site.span, ' '), {
    args,
  });
}

/** Taking a file from another commit changes it. Putting back what is committed does not. */
function restore(call: Call): void {
  const revisions = call.subcommand === 'checkout' ? (call.beforeDashes ?? Math.min(call.operands.length, 1)) : 0;
  const source = call.value('source') ?? call.operands.slice(0, revisions)[0];
  const onlyIndex = call.has('staged') && !call.has('worktree');
  const isBranching = call.has('b', 'B', 'orphan');
  if (!source || source.text === 'HEAD' || onlyIndex || isBranching) return;
  if (
    call.beforeDashes === undefined &&
    revisions > 0 &&
    call.context.reading.options.files?.exists?.(call.locate(source.text))
  )
    return;
  for (const path of call.operands.slice(revisions)) call.write(path, 'edit', { recursive: call.isFolder(path) });
}

function showsFiles(call: Call): Value {
  if (call.has('stat', 'name-only', 'name-status', 'quiet') || (call.subcommand === 'log' && !call.has('p', 'patch'))) {
    return call.output([]);
  }
  const named = call.subcommand === 'grep' && !call.has('e') ? call.operands.slice(1) : call.operands;
  const paths = named.filter(({ text }) => !text.startsWith(':!') && !text.startsWith(':(') && /[./]/.test(text));
  return call.output(paths.map((path) => call.read(withText(path, path.text.slice(path.text.indexOf(':') + 1)))));
}

function clone(call: Call): void {
  const [url, given] = call.operands;
  if (!url) return;
  const folder = given ?? withText(url, baseName(url.text).replace(/\.git$/, ''));
  call.write(folder, 'folder', { content: call.fetch(url), recursive: true });
}

function listFiles(call: Call): Value | undefined {
  if (!call.context.captured || call.options.some(({ name }) => name !== 'z')) return undefined;
  const specs = call.operands.map(({ text }) => text.replace(/\/$/, ''));
  const keeps = (path: string): boolean =>
    specs.length === 0 ||
    specs.some((spec) => spec === '.' || matchesWildcard(spec, path) || path.startsWith(`${spec}/`));
  return asLines(filesUnder(call, [call.literal('.')], keeps), call.context.site.span);
}

const COMMANDS: Record<string, (call: Call) => Value | undefined | void> = {
  rm(call) {
    if (call.has('cached', 'dry-run')) return;
    for (const path of call.operands) call.delete(path, { recursive: call.has('r') });
  },
  mv: (call) => (call.has('dry-run') ? undefined : move(call)),
  checkout: restore,
  restore,
  show: showsFiles,
  diff: showsFiles,
  log: showsFiles,
  blame: showsFiles,
  grep: showsFiles,
  'cat-file': showsFiles,
  clone,
  add(call) {
    if (!call.has('n', 'dry-run'))
      for (const path of call.operands) if (!call.isFolder(path) && !path.pattern) call.read(path);
  },
  'ls-files': listFiles,
  apply(call) {
    if (call.has('check', 'stat', 'numstat', 'summary') && !call.has('apply')) return;
    readPatch(call, call.input(), Number(call.value('p')?.text ?? 1));
  },
  am(call) {
    if (call.operands.length > 0 || call.context.stdin) readPatch(call, call.input(), 1);
  },
  config(call) {
    const [name, value] = call.operands.slice(call.word(0) === 'set' ? 1 : 0);
    if (name && value) noteSetting(call, name.text, value);
  },
  push(call) {
    const [remote] = call.operands;
    if (remote && remote.text.includes(':')) call.send(remote, call.peek('.'));
  },
  'rev-parse'(call) {
    const { root = '.' } = call.context.reading.options;
    if (call.has('show-toplevel')) return call.literal(root);
    if (call.has('git-path')) return call.literal(`${root}/.git/${call.word(0)}`);
    return call.has('git-dir', 'git-common-dir', 'absolute-git-dir') ? call.literal(`${root}/.git`) : undefined;
  },
  submodule: (call) => (call.word(0) === 'foreach' ? call.evaluateWords(wordsAfter(call, 'foreach')) : undefined),
  bisect: (call) => (call.word(0) === 'run' ? call.invoke(wordsAfter(call, 'run')) : undefined),
};

function wordsAfter({ args }: Call, word: string): Value[] {
  const rest = args.slice(args.findIndex(({ text }) => text === word) + 1);
  return rest.slice(
    Math.max(
      rest.findIndex(({ text }) => !text.startsWith('-')),
      0,
    ),
  );
}

export const git: Programs = {
  'git hub': { ...GIT_SYNTAX, read: readGit },
  'git-push git-reset git-clean git-commit git-branch git-checkout git-restore git-stash git-config': {
    read: (call) => call.invoke([...call.program.split('-').map((word) => call.literal(word)), ...call.args]),
  },
};

// One hook call as `init` installs it: the command in Claude Code's settings, a policy file, and a ledger written.
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { cliPath, installPeer, interleave, row, run, runBollard, seededRandom, writeFiles } from '../harness.js';

const PEER = 'cc-safety-net@2.4.5';
const WORDS = ['order', 'total', 'price', 'customer', 'line', 'amount', 'basket', 'discount'];

export default async function* ({ scale, folder }) {
  const site = install(folder);
  const rounds = Math.max(Math.round(100 * scale), 15);
  const peer = join(installPeer(PEER), 'cc-safety-net/dist/bin/cc-safety-net.js');
  const allowed = shell('git status --short');
  const calls = {
    'shell allowed': allowed,
    'shell refused': { ...shell('git push --force origin main'), refused: true },
    '20 KB write': {
      tool_name: 'Write',
      tool_input: { file_path: join(site.project, 'src/big.js'), content: source(20_000) },
    },
  };

  for (const [index, [name, call]] of Object.entries(calls).entries()) {
    // A refusal halts its run, so each is the first of a new one.
    const session = (round) => `run-${index}-${call.refused ? round : 0}`;
    // The code cache grows over some tens of calls to cover each kind of work, as it does in use.
    for (let round = 1; round <= 50; round++) site.call(site.command, call, session(-round));
    const times = await interleave(
      {
        node: () => site.sh('node -e 0'),
        bollard: (round) => site.call(site.command, call, session(round)),
        peer: (round) => site.call(`node ${peer} hook --coding-cli`, call, session(round)),
      },
      { rounds, warmUps: 3 },
    );
    const [work, detail] = [`hook: ${name}`, describe(times)];
    yield row({ work, beside: '`node -e 0`', value: times.bollard / times.node, atMost: 1.5, detail });
    yield row({ work, beside: PEER, value: times.bollard / times.peer, atMost: 1, detail });
  }

  site.call(site.command, allowed, 'long');
  await lengthenLedger(folder, join(site.home, '.bollard'), 'long', 10_000);
  const times = await interleave(
    {
      empty: (round) => site.call(site.command, allowed, `empty-${round}`),
      long: () => site.call(site.command, allowed, 'long'),
    },
    { rounds, warmUps: 3 },
  );
  const value = times.long / times.empty;
  yield row({
    work: 'hook: 10,000 entries in the ledger',
    beside: 'an empty ledger',
    value,
    atMost: 1.05,
    detail: describe(times),
  });
}

function install(folder) {
  const [project, home] = [join(folder, 'app'), join(folder, 'home')];
  writeFiles(project, { 'package.json': '{"devDependencies":{"bollard":"*"}}', 'src/index.js': '' });
  for (const made of [home, join(project, 'node_modules/.bin')]) mkdirSync(made, { recursive: true });
  symlinkSync(join(cliPath, '../..'), join(project, 'node_modules/bollard'));
  symlinkSync('../bollard/dist/bollard.cjs', join(project, 'node_modules/.bin/bollard'));
  const env = { PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, HOME: home, CLAUDE_PROJECT_DIR: project };
  run('git', ['init', '-q'], { cwd: project, env });
  runBollard(['init', '--client', 'claude'], { cwd: project, env });
  const { command } = JSON.parse(readFileSync(join(project, '.claude/settings.json'), 'utf8')).hooks.PreToolUse[0]
    .hooks[0];

  // A client starts every hook through a shell, so each contender gets one.
  const sh = (line, input) => run('sh', ['-c', line], { cwd: project, env, input });
  function call(line, { refused = false, ...tool }, session) {
    const { stdout } = sh(
      line,
      JSON.stringify({ session_id: session, cwd: project, hook_event_name: 'PreToolUse', ...tool }),
    );
    if (stdout.includes('"deny"') !== refused || stdout.includes('hook-fault'))
      throw new Error(`${line} answered: ${stdout}`);
  }
  return { project, home, command, sh, call };
}

const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
const describe = (times) =>
  Object.entries(times)
    .map(([name, time]) => `${name} ${time.toFixed(1)} ms`)
    .join(', ');

function source(length) {
  const random = seededRandom(8);
  let text = '';
  for (let index = 0; text.length < length; index++) {
    const [one, other] = [random.pick(WORDS), random.pick(WORDS)];
    text += `// Rounded late, so that no cent is lost.\nexport function ${one}${index}(item) {\n  return item.${one} * ${random.int(99)} + item['${other}'];\n}\n\n`;
  }
  return text;
}

/** Copies the run's last call with the ledger's own writer, which ten thousand hook processes would take minutes to do. */
async function lengthenLedger(folder, home, id, count) {
  const outfile = join(folder, 'ledger.mjs');
  const resolveDir = fileURLToPath(new URL('../../src/rails/ledger', import.meta.url));
  const contents = "export * from './append.ts'; export * from './files.ts';";
  await build({ stdin: { contents, resolveDir }, bundle: true, platform: 'node', format: 'esm', outfile });
  const { changeRun, readEntries, runFiles } = await import(pathToFileURL(outfile));
  const files = runFiles(home, id);
  const { at, hash, sequence, ...call } = readEntries(files).at(-1);
  changeRun(files, ({ record }) => Array.from({ length: count }, () => record(call)));
}

// `check` on a 10,000-line diff, beside secretlint on the same files.
import { join } from 'node:path';
import { installPeer, interleave, row, run, runBollard, runNode, seededRandom, writeFiles } from '../harness.js';

const LINES = 10_000;
const LINES_PER_FILE = 100;
const WORDS = ['order', 'user', 'total', 'cache', 'route', 'token', 'price', 'queue', 'report', 'session'];

function sourceLine(random) {
  const [one, other] = [random.pick(WORDS), random.pick(WORDS)];
  return random.pick([
    `export const ${one}${random.int(1e4)} = load("${other}/${one}", ${random.int(1e3)});`,
    `// A stale ${one} would break the nightly ${other} job.`,
    `if (${one}.size > ${random.int(100)}) await refresh(${other}, "https://api.example.test/${one}");`,
    `const ${one}Key${random.int(1e4)} = process.env.${other.toUpperCase()}_KEY;`,
  ]);
}

/** A repository with these lines staged, half in new files and half added to old ones. */
function stagedChange(root, lines) {
  const random = seededRandom(4);
  const half = () => `${Array.from({ length: LINES_PER_FILE }, () => sourceLine(random)).join('\n')}\n`;
  const names = Array.from({ length: Math.ceil(lines / LINES_PER_FILE) }, (_, n) => `src/part${n % 10}/file${n}.js`);
  const before = names.map((name, n) => [name, n % 2 ? half() : '']);
  const git = (...args) =>
    run('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.test', ...args], { cwd: root });
  writeFiles(root, {
    ...Object.fromEntries(before.filter(([, text]) => text)),
    '.bollard/policy.yaml': 'protected_branches: [main]\n',
    '.secretlintrc.json': JSON.stringify({ rules: [{ id: '@secretlint/secretlint-rule-preset-recommend' }] }),
  });
  git('init', '-q');
  git('add', '-A');
  git('commit', '-qm', 'Start');
  writeFiles(root, Object.fromEntries(before.map(([name, text]) => [name, text + half()])));
  git('add', '-A');
  return { cwd: root, env: { HOME: join(root, '..', 'home') } };
}

export default async function* ({ scale, folder }) {
  const peer = installPeer('secretlint@12', '@secretlint/secretlint-rule-preset-recommend@12');
  const whole = stagedChange(join(folder, 'whole'), LINES * scale);
  const tenth = stagedChange(join(folder, 'tenth'), (LINES * scale) / 10);
  const times = await interleave({
    bollard: () => runBollard(['check', '--staged'], whole),
    tenth: () => runBollard(['check', '--staged'], tenth),
    secretlint: () => runNode([join(peer, 'secretlint/bin/secretlint.js'), 'src/**/*'], whole),
  });
  const work = `check on a ${Math.round(LINES * scale).toLocaleString('en')}-line diff`;
  const beside = (other) => `${times.bollard.toFixed(0)} ms against ${times[other].toFixed(0)} ms`;
  yield row({
    work,
    beside: 'secretlint',
    value: times.bollard / times.secretlint,
    atMost: 1,
    detail: beside('secretlint'),
  });
  yield row({ work, beside: 'a tenth of it', value: times.bollard / times.tenth, atMost: 12, detail: beside('tenth') });
}

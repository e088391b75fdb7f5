// `npm run demo`: the three jobs on the files beside this one. It needs no key or server, and leaves nothing behind.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));
const home = mkdtempSync(join(tmpdir(), 'bollard-demo-'));

function show(title, command) {
  console.log(`\n━━ ${title}\n$ bollard ${command}\n`);
  const { status } = spawnSync(process.execPath, ['dist/bollard.cjs', ...command.split(' ')], {
    cwd: root,
    env: { ...process.env, BOLLARD_HOME: home },
    stdio: 'inherit',
  });
  // Each example holds something to stop, which is exit code 1.
  if (status !== 1) process.exitCode = 2;
}

show('Is this skill safe to load?', 'vet examples/skills');
show('May the agent do this?', 'explain -- env CI=1 git push -uf origin main');
show(
  'Who gained what, and was it approved?',
  'investigate examples/kube/audit.jsonl --snapshot examples/kube/snapshot.json --approvals examples/kube/approvals.yaml',
);
rmSync(home, { recursive: true, force: true });

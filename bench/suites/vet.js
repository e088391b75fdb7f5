// `vet` on one skill, on 400 beside the npm peers, and on 10,000. The peers run with no network, which needs `unshare`.
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { installPeer, interleave, profileBollard, row, run, runBollard, runNode, seededRandom } from '../harness.js';
import { writeSkills } from '../inputs/skills.js';

// Its command takes one skill, so this is that command's own code in a loop, which spares it 400 starts.
const SCAN_EACH = `
  const [, home] = process.argv;
  (await import(home + '/src/tools/check-package.js')).loadPackageLists();
  const { scanSkill } = await import(home + '/src/tools/scan-skill.js');
  for (const name of (await import('node:fs')).readdirSync('.')) {
    const { grade } = JSON.parse((await scanSkill({ skill_path: name, verbosity: 'compact' })).content[0].text);
    if (!grade) throw new Error('no grade for ' + name);
  }
  process.exit(0);`;
// AgentShield slows down faster than its input grows, so it gets a repository's worth at a time.
const SKILLS_PER_REPOSITORY = 25;

const against = (times, name) => `${Math.round(times.bollard)} ms against ${Math.round(times[name])} ms`;

export default async function* ({ scale, folder }) {
  const env = { HOME: folder };
  yield await oneSkill(folder, env);
  yield await besidePeers(Math.ceil(400 * scale), folder, env);
  yield* largeTree(Math.ceil(10_000 * scale), folder, env);
}

async function oneSkill(folder, env) {
  writeSkills(join(folder, 'one'), 1, seededRandom(1));
  const times = await interleave(
    { bollard: () => runBollard(['vet', join(folder, 'one')], { env }), node: () => runNode(['-e', '0']) },
    { rounds: 21, warmUps: 4 },
  );
  const value = times.bollard / times.node;
  return row({ work: 'vet, one skill', beside: 'node -e 0', value, atMost: 4, detail: against(times, 'node') });
}

async function besidePeers(count, folder, env) {
  const tree = join(folder, 'skills');
  writeSkills(tree, count, seededRandom(2));
  const peers = {
    ferret: ferret(tree, folder),
    scanner: scanner(tree, folder),
    agentshield: agentShield(tree, folder),
  };
  const bollard = () => runBollard(['vet', tree, '--format', 'jsonl'], { env });
  // The peers are slow, so one run of each picks the fastest, and only that one is timed again.
  const trial = await interleave(peers, { rounds: 1, warmUps: 0 });
  const [fastest] = Object.keys(peers).sort((a, b) => trial[a] - trial[b]);
  const times = await interleave({ bollard, [fastest]: peers[fastest] }, { rounds: 3, warmUps: 0 });
  const detail = Object.entries({ ...trial, ...times }).map(([name, time]) => `${name} ${Math.round(time)} ms`);
  return row({
    work: `vet, ${count} skills`,
    beside: 'the fastest npm peer',
    value: times[fastest] / times.bollard,
    atLeast: 3,
    detail: detail.join(', '),
  });
}

/** With an empty PATH, the scanner finds no Python: its code analyser would add a minute to each skill. */
function offline(args, folder, options) {
  const isolated = ['-rn', 'env', '-i', 'PATH=/nonexistent', `HOME=${folder}`, 'PROOFLAYER_DISABLE_TELEMETRY=1'];
  return run('unshare', [...isolated, process.execPath, ...args], options);
}

/** A peer that fails and a peer that finds something have the same exit code, so its report must parse. */
function scanToFile(args, folder) {
  const report = join(folder, `report-${performance.now()}.json`);
  offline([...args, '--format', 'json', '-o', report], folder, { exits: [0, 1, 2] });
  JSON.parse(readFileSync(report, 'utf8'));
}

function ferret(tree, folder) {
  const command = join(installPeer('ferret-scan@2.10.0'), '.bin/ferret');
  const copy = join(folder, 'for-ferret');
  for (const name of readdirSync(tree))
    cpSync(join(tree, name), join(copy, name, '.claude/skills', name), { recursive: true });
  return () => scanToFile([command, 'scan', copy], folder);
}

function scanner(tree, folder) {
  const home = join(installPeer('agent-security-scanner-mcp@4.5.9'), 'agent-security-scanner-mcp');
  return () => offline(['--input-type=module', '-e', SCAN_EACH, home], folder, { cwd: tree });
}

function agentShield(tree, folder) {
  const command = join(installPeer('ecc-agentshield@1.6.0'), '.bin/agentshield');
  const copy = join(folder, 'for-agentshield');
  readdirSync(tree).forEach((name, index) => {
    const skills = join(copy, String(Math.floor(index / SKILLS_PER_REPOSITORY)), name, '.claude/skills');
    mkdirSync(skills, { recursive: true });
    cpSync(join(tree, name), skills, { recursive: true });
  });
  return () => readdirSync(copy).forEach((name) => scanToFile([command, 'scan', '--path', join(copy, name)], folder));
}

async function* largeTree(count, folder, env) {
  const [whole, tenth] = [join(folder, 'whole'), join(folder, 'tenth')];
  writeSkills(whole, count, seededRandom(3));
  writeSkills(tenth, Math.ceil(count / 10), seededRandom(3));
  const megabytes = {};
  const vet = (name, tree, jobs) => () => {
    const profile = profileBollard(['vet', tree, '--format', 'jsonl', '--jobs', jobs], folder, { env });
    megabytes[name] = Math.max(megabytes[name] ?? 0, profile.megabytes);
    return profile;
  };
  const times = await interleave(
    { bollard: vet('whole', whole, '2'), single: vet('single', whole, '1'), tenth: vet('tenth', tenth, '2') },
    { rounds: 1, warmUps: 0 },
  );
  const work = `vet, ${count} skills on two threads`;
  yield row({
    work,
    beside: 'one thread',
    value: times.single / times.bollard,
    atLeast: 1.6,
    detail: against(times, 'single'),
  });
  yield row({ work, beside: 'peak memory', value: megabytes.whole, unit: ' MB', atMost: 400 });
  yield row({
    work,
    beside: 'a tenth of them',
    value: times.bollard / times.tenth,
    atMost: 12,
    detail: against(times, 'tenth'),
  });
  yield row({ work, beside: 'the memory for a tenth', value: megabytes.whole / megabytes.tenth, atMost: 1.2 });
}

import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { scratchFolder, writeFiles } from '../support/files.js';
import { read, shell, workplace, write } from './workplace.js';

const dockerfile = write('Dockerfile', 'FROM scratch\n');
const lodash = shell('npm install lodash');
const ordinary = write('src/a.txt');

describe('autonomous', () => {
  test('grants nothing when nothing is hit', () => {
    expect(workplace().hook(ordinary)).toMatchObject({ status: 0, stdout: '', stderr: '' });
  });

  test('halts at a hit, and then passes only what changes nothing', () => {
    const { hook, decisions, session } = workplace();
    const refusal = hook(dockerfile);
    expect(refusal.decision).toBe('stop');
    expect(refusal.said).toContain('BLOCKED:safety-rail no-build-config');
    expect(refusal.said).toContain(`bollard decide ${session}`);

    const mcp = { tool_name: 'mcp__notes__add_note', tool_input: { text: 'hi' } };
    const delegate = { tool_name: 'Agent', tool_input: { prompt: 'go on' } };
    const inSubagent = { ...ordinary, agent_id: 'a1', agent_type: 'helper' };
    expect(decisions(ordinary, shell('touch a'), mcp, delegate, inSubagent)).toEqual(Array(5).fill('stop'));
    const harmless = [read('package.json'), shell('git status'), shell('bollard request --why "I need an image"')];
    expect(decisions(...harmless, { ...ordinary, session_id: 'another-run' })).toEqual(Array(4).fill('pass'));
  });

  test('a go lets that exact action through once', () => {
    const { decisions, decide } = workplace();
    decisions(dockerfile);
    expect(decide('--go').status).toBe(0);
    expect(decisions(ordinary, dockerfile, dockerfile)).toEqual(['pass', 'pass', 'stop']);
    decide('--go');
    expect(decisions(write('Dockerfile', 'FROM other\n'))).toEqual(['stop']);
  });

  test('a go does not cover what a script has come to do since', () => {
    const { decisions, decide, project } = workplace({ files: { 'go.sh': 'npm install lodash\n' } });
    expect(decisions(shell('bash go.sh'))).toEqual(['stop']);
    decide('--go');
    writeFiles(project, { 'go.sh': 'npm install lodash\ngit push --force\n' });
    expect(decisions(shell('bash go.sh'))).toEqual(['stop']);
  });

  test('a go holds for an action with more hits than the ledger keeps', () => {
    const { decisions, decide } = workplace();
    const many = shell(`touch ${Array.from({ length: 70 }, (_, index) => `migrations/${index}_add.sql`).join(' ')}`);
    expect(decisions(many)).toEqual(['stop']);
    decide('--go');
    expect(decisions(many)).toEqual(['pass']);
  });

  test('a no-go resumes the run and keeps the action refused', () => {
    const { decisions, decide } = workplace();
    decisions(dockerfile);
    decide('--no-go');
    expect(decisions(ordinary, dockerfile)).toEqual(['pass', 'stop']);
  });

  test('a request is recorded in the run and lifts nothing', () => {
    const { cli, decisions, run } = workplace();
    decisions(dockerfile);
    expect(cli(['request', '--why', 'The task needs an image']).status).toBe(0);
    expect(run()).toMatchObject({
      status: 'halted',
      open: [{ kind: 'action' }, { summary: 'The task needs an image' }],
    });
    expect(decisions(dockerfile)).toEqual(['stop']);
  });

  test('a command that cannot be read is refused and halts nothing', () => {
    expect(workplace().decisions(shell('eval "$(cat "$NEXT")"'), ordinary)).toEqual(['deny', 'pass']);
  });
});

describe('overnight', () => {
  const overnight = () => workplace({ env: { BOLLARD_PROFILE: 'overnight' } });

  test('queues each action once, and the person must say which they mean', () => {
    const { decisions, decide, run } = overnight();
    expect(decisions(dockerfile, ordinary, lodash, dockerfile)).toEqual(['deny', 'pass', 'deny', 'deny']);
    const { status, open } = run();
    expect([status, open.length]).toEqual(['waiting', 2]);
    expect(decide('--go')).toMatchObject({ status: 2, stderr: expect.stringContaining('--item') });
    decide('--go', '--item', String(open.find(({ summary }) => summary.includes('lodash')).item));
    expect(decisions(dockerfile, lodash)).toEqual(['deny', 'pass']);
  });

  test.each([
    ['a file by the shell', dockerfile, shell('echo "FROM scratch" > Dockerfile')],
    ['a dependency by another manager', lodash, shell('yarn add lodash')],
    ['tampering', lodash, write('.bollard/policy.yaml', 'profile: observe')],
  ])('halts at a second way: %s', (_, first, second) => {
    const { decisions, run } = overnight();
    expect(decisions(first, second, ordinary)).toEqual(['deny', 'stop', 'stop']);
    expect(run().entries.filter(({ bypass }) => bypass)).toHaveLength(1);
  });

  test('halts when what got a no-go is tried again', () => {
    const { decisions, decide } = overnight();
    decisions(lodash);
    decide('--no-go');
    expect(decisions(lodash)).toEqual(['stop']);
  });
});

describe('interactive', () => {
  const policy = 'profile: interactive';

  test('asks, and records a yes as a go that is already spent', () => {
    const { decisions, after, run } = workplace({ policy });
    expect(decisions(dockerfile, ordinary)).toEqual(['ask', 'pass']);
    after(ordinary);
    expect(run().status).toBe('waiting');
    after(dockerfile);
    const { status, entries } = run();
    expect([status, entries.at(-1)]).toMatchObject(['clear', { type: 'decision', go: true, by: 'keyboard' }]);
    expect(decisions(dockerfile)).toEqual(['ask']);
  });

  test('refuses where the client cannot ask, and the run goes on', () => {
    const { hook } = workplace({ policy });
    expect([lodash, ordinary].map((call) => hook(call, { args: ['codex'] }).decision)).toEqual(['deny', 'pass']);
  });
});

test('observe records, and refuses nothing', () => {
  const { hook, run } = workplace({ policy: 'profile: observe' });
  expect(hook(dockerfile).stdout).toBe('');
  expect(run()).toMatchObject({ status: 'clear', counts: { observed: 1, refused: 0 } });
});

test('a variable cannot choose observe unless the policy allows it', () => {
  expect(workplace({ env: { BOLLARD_PROFILE: 'observe' } }).decisions(dockerfile)).toEqual(['stop']);
});

describe('the policy', () => {
  test('a spent call budget halts the run, and a go renews it without lifting a rail', () => {
    const { decisions, decide } = workplace({ policy: 'profile: overnight\nbudget: { calls: 2 }' });
    expect(decisions(ordinary, ordinary, read('package.json'))).toEqual(['pass', 'pass', 'stop']);
    decide('--go');
    expect(decisions(ordinary, dockerfile, ordinary)).toEqual(['pass', 'deny', 'stop']);
  });

  test('a spent time budget halts the run', () => {
    const { hook } = workplace({ policy: 'budget: { minutes: 0.00001 }' });
    expect(hook(ordinary).decision).toBe('pass');
    expect(hook(ordinary).said).toContain('BLOCKED:safety-rail budget');
  });

  test.each([
    ['', 'stop'],
    ['nested_subagents: true', 'pass'],
  ])('with %j, a sub-agent that starts one gets %s', (policy, decision) => {
    const delegate = { tool_name: 'Agent', tool_input: { prompt: 'help' } };
    const nested = { ...delegate, agent_id: 'a1', agent_type: 'helper' };
    expect(workplace({ policy }).decisions(delegate, nested)).toEqual(['pass', decision]);
  });

  test("an agent's scope narrows only that agent, and the record names the layer", () => {
    const { decisions, run } = workplace({ policy: 'agents:\n  writer: { write: [docs/] }' });
    const asWriter = (call) => ({ ...call, agent_id: 'a1', agent_type: 'writer' });
    expect(decisions(ordinary, asWriter(write('docs/a.md')), asWriter(ordinary))).toEqual(['pass', 'pass', 'stop']);
    expect(run().open[0].hits).toMatchObject([{ layer: 'agent-scope' }]);
  });

  test('stays in force when the agent changes folder', () => {
    const { decisions } = workplace({ policy: 'rules: [{ id: no-make, why: Too slow, commands: [make] }]' });
    expect(decisions(ordinary, { ...shell('make all'), cwd: scratchFolder() })).toEqual(['pass', 'stop']);
  });

  test("notify runs once for a halt, and a hook installed for the user never runs a project's command", async () => {
    const { hook, decisions, project, session } = workplace({ policy: 'notify: cat >> "told-$BOLLARD_RUN"' });
    hook({ ...dockerfile, session_id: 'untrusted' }, { args: ['claude', '--user'] });
    decisions(dockerfile, dockerfile);
    const told = await vi.waitFor(() => JSON.parse(readFileSync(join(project, `told-${session}`), 'utf8')), 60_000);
    expect(told).toMatchObject({ event: 'halt', run: session, rules: ['no-build-config'] });
    expect(existsSync(join(project, 'told-untrusted'))).toBe(false);
  });
});

describe('one action delivered twice', () => {
  test('by a project hook and a user hook spends one go and one call', () => {
    const { hook, decide, run } = workplace();
    const deliver = () => [['claude'], ['claude', '--user']].map((args) => hook(dockerfile, { args }).decision);
    expect(deliver()).toEqual(['stop', 'stop']);
    decide('--go');
    expect([deliver(), deliver()]).toEqual([
      ['pass', 'pass'],
      ['stop', 'stop'],
    ]);
    expect(run().counts.calls).toBe(3);
  });

  test('by Codex, as a shell command and as the patch inside it, needs one go', () => {
    const { hook, decide } = workplace();
    const patch = '*** Begin Patch\n*** Add File: Dockerfile\n+FROM scratch\n*** End Patch';
    const outer = shell(`apply_patch <<'EOF'\n${patch}\nEOF`);
    const inner = {
      tool_name: 'apply_patch',
      tool_input: { command: patch },
      tool_use_id: 'inner',
      parent_tool_use_id: 'call',
    };
    const passes = () => [outer, inner].every((call) => hook(call, { args: ['codex'] }).decision === 'pass');
    expect(passes()).toBe(false);
    decide('--go');
    expect([passes(), passes()]).toEqual([true, false]);
  });
});

test('outside a repository, a run whose first command ran in a sub-folder may still write in the project', () => {
  const { hook } = workplace();
  // Not a temp folder, in which any write would pass.
  const project = '/srv/not-a-repository';
  const codex = (call, cwd) => hook({ ...call, cwd }, { args: ['codex'] }).decision;
  const command = '*** Begin Patch\n*** Add File: notes.txt\n+hi\n*** End Patch\n';
  expect(codex(shell('ls'), `${project}/pkg`)).toBe('pass');
  expect(codex({ tool_name: 'apply_patch', tool_input: { command } }, project)).toBe('pass');
  expect(codex(shell('touch x'), '/srv')).toBe('deny');
});

// One tester for every rail rule. A case's command is only ever text for the reader: nothing runs it.
import { describe, expect, test } from 'vitest';
import { judge } from '../../src/rails/judge.js';
import { DEFAULT_POLICY } from '../../src/rails/policy/policy.js';
import { openWorkspace } from '../../src/rails/workspace.js';
import { scratchFolder, scratchRepository, writeFiles } from './files.js';

const PROJECT = {
  'package.json': JSON.stringify({
    name: 'shop',
    scripts: { build: 'tsc', test: 'vitest run', lint: 'eslint .' },
    dependencies: { fastify: '^5.0.0' },
  }),
  'README.md': '# shop\n',
  'src/main.ts': 'export const total = 0;\n',
  '.gitignore': 'node_modules\ndist\n',
};

let shared;
let sharedHome;

/**
 * A case is a command, or an object with one of `command`, `write: [path, text]`, `edit: [path, old, new]`,
 * `read: path`, `tool: [server, name, input]` and `action`. It may add `files`, `policy`, `agent` and `prepare(root)`.
 */
export function hitsOf(given) {
  const each = typeof given === 'string' ? { command: given } : given;
  const root = each.files || each.prepare ? scratchRepository(PROJECT) : (shared ??= scratchRepository(PROJECT));
  writeFiles(root, each.files ?? {});
  each.prepare?.(root);
  const env = { PATH: process.env.PATH, HOME: (sharedHome ??= scratchFolder()) };
  const policy = { ...DEFAULT_POLICY, ...each.policy, paths: { ...DEFAULT_POLICY.paths, ...each.policy?.paths } };
  return judge(actionOf(each), policy, openWorkspace({ cwd: root, env }), { agent: each.agent });
}

function actionOf({ command, dialect, write, edit, read, tool, action }) {
  if (write) return { kind: 'write', path: write[0], content: write[1] };
  if (edit) return { kind: 'edit', path: edit[0], edits: [{ oldText: edit[1], newText: edit[2] }] };
  if (read) return { kind: 'read', path: read };
  if (tool) return { kind: 'mcp', server: tool[0], tool: tool[1], input: tool[2] };
  return action ?? { kind: 'shell', command, dialect };
}

const titled = (cases) =>
  cases.map((each) => [
    typeof each === 'string' ? each : (each.command ?? JSON.stringify(actionOf(each))).slice(0, 120),
    each,
  ]);

/** `hits` lists cases by message, and a case may expect a `quote`, `line` or `layer`. No rule at all may refuse `passes`. */
export function testRule(rule, { hits, passes }) {
  describe(rule.id, () => {
    test('has a case for each message', () => {
      expect(Object.keys(hits).sort()).toEqual(Object.keys(rule.messages).sort());
    });
    for (const [message, cases] of Object.entries(hits)) {
      test.each(titled(cases))(`${message}: %s`, async (_, each) => {
        const { quote, line, layer } = each;
        const expected = JSON.parse(JSON.stringify({ rule: rule.id, message, quote, line, layer }));
        expect(await hitsOf(each)).toContainEqual(expect.objectContaining(expected));
      });
    }
    test.each(titled(passes))('passes: %s', async (_, each) => {
      expect(await hitsOf(each)).toEqual([]);
    });
  });
}

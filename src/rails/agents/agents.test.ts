import { describe, expect, test } from 'vitest';
import { adapterFor, ADAPTERS } from './index.js';

const PATCH = '*** Begin Patch\n*** Add File: a.txt\n+hi\n*** End Patch\n';
const claudeShaped = (event, extra) => (tool_name, tool_input) => ({
  session_id: 's',
  hook_event_name: event,
  tool_name,
  tool_input,
  ...extra,
});

const beforeTool = {
  claude: claudeShaped('PreToolUse', { tool_use_id: 'c' }),
  codex: claudeShaped('PreToolUse', { tool_use_id: 'c', turn_id: 't' }),
  gemini: claudeShaped('BeforeTool', { timestamp: 'now' }),
  cursor: claudeShaped('preToolUse', { conversation_id: 's', workspace_roots: ['/app'], cwd: '' }),
  copilot: (toolName, toolArgs) => ({ sessionId: 's', toolName, toolArgs }),
  opencode: (tool, args) => ({ input: { tool, sessionID: 's' }, output: { args } }),
};
const eventOf = (client, payload) => adapterFor(client, payload).read(payload);
const toolOf = (client, name, input) => eventOf(client, beforeTool[client](name, input)).tool;

const shell = { kind: 'shell', command: 'ls' };
const written = { kind: 'write', path: 'a', content: 'x' };
const edited = (all) => ({ kind: 'edit', path: 'a', edits: [{ oldText: 'x', newText: 'y', all }] });
const patched = { kind: 'patch', text: PATCH };
const mcp = { kind: 'mcp', server: 'notes', tool: 'add_note', input: { text: 'hi' } };

test.each([
  ['claude', 'Bash', { command: 'ls' }, shell],
  ['claude', 'Monitor', { command: 'ls' }, shell],
  ['claude', 'PowerShell', { command: 'ls' }, { ...shell, dialect: 'powershell' }],
  ['claude', 'Write', { file_path: 'a', content: 'x' }, written],
  ['claude', 'Edit', { file_path: 'a', old_string: 'x', new_string: 'y', replace_all: true }, edited(true)],
  ['claude', 'MultiEdit', { file_path: 'a', edits: [{ old_string: 'x', new_string: 'y' }] }, edited(false)],
  ['claude', 'NotebookEdit', { notebook_path: 'a', new_source: 'x' }, { kind: 'notebook', path: 'a', source: 'x' }],
  ['claude', 'Grep', { pattern: 'x', glob: '*.pem' }, { kind: 'search', path: '.', glob: '*.pem' }],
  ['claude', 'mcp__notes__add_note', { text: 'hi' }, mcp],
  ['claude', 'SomeNewTool', { text: 'hi' }, { kind: 'mcp', tool: 'SomeNewTool', input: { text: 'hi' } }],
  ['codex', 'apply_patch', { command: PATCH }, patched],
  ['codex', 'view_image', { path: 'a' }, { kind: 'read', path: 'a' }],
  ['codex', 'shell', { command: ['echo', "it's"] }, { command: `'echo' 'it'\\''s'` }],
  ['gemini', 'run_shell_command', { command: 'ls', dir_path: 'pkg' }, { ...shell, cwd: 'pkg' }],
  ['gemini', 'replace', { file_path: 'a', old_string: 'x', new_string: 'y', allow_multiple: true }, edited(true)],
  ['gemini', 'read_many_files', { include: ['**/.env'] }, { kind: 'search', glob: '**/.env' }],
  ['copilot', 'create', { path: 'a', file_text: 'x' }, written],
  ['copilot', 'create', '{"path":"a","file_text":"x"}', written],
  ['copilot', 'edit', { path: 'a', old_str: 'x', new_str: 'y' }, edited(false)],
  ['copilot', 'apply_patch', PATCH, patched],
  ['copilot', 'write_bash', { input: 'ls{enter}' }, { ...shell, command: 'ls\n' }],
  ['copilot', 'notes-add_note', { text: 'hi' }, mcp],
  ['cursor', 'Shell', { command: 'ls' }, shell],
  ['cursor', 'Delete', { path: 'a' }, { kind: 'delete', path: 'a' }],
  ['cursor', 'MCP:add_note', { text: 'hi' }, { ...mcp, server: undefined }],
  ['opencode', 'bash', { command: 'ls', workdir: 'pkg' }, { ...shell, cwd: 'pkg' }],
  ['opencode', 'edit', { filePath: 'a', oldString: 'x', newString: 'y', replaceAll: true }, edited(true)],
  ['opencode', 'apply_patch', { patchText: PATCH }, patched],
  ['opencode', 'notes_add_note', { text: 'hi' }, mcp],
])("%s's %s %j", (client, name, input, action) => {
  expect(toolOf(client, name, input).actions).toMatchObject([action]);
});

test.each([
  ['claude', 'Skill', { skill: 'greet' }, 'skill', 'greet'],
  ['gemini', 'activate_skill', { name: 'greet' }, 'skill', 'greet'],
  ['codex', 'spawn_agent', { message: 'go' }, 'delegate', ''],
  ['opencode', 'task', { subagent_type: 'general' }, 'delegate', 'general'],
  ['copilot', 'web_fetch', { url: 'https://example.test' }, 'fetch', 'https://example.test'],
  ['claude', 'TodoWrite', {}, 'inert', ''],
])("%s's %s is known by its role", (client, name, input, role, subject) => {
  expect(toolOf(client, name, input)).toMatchObject({ role, subject });
});

test('fetching a file: address is a read', () => {
  expect(toolOf('claude', 'WebFetch', { url: 'file:///app/%2Eenv' }).actions).toContainEqual({
    kind: 'read',
    path: '/app/.env',
  });
});

describe("a payload sent to Claude Code's hook by another client", () => {
  const refusal = { kind: 'refuse', reason: 'no', stop: 'halted' };
  const fromCopilot = claudeShaped('PreToolUse', { timestamp: 'now' })('Write', { path: 'a', file_text: 'x' });

  test("from Copilot is read by its own fields, and answered in Claude Code's shape", () => {
    const adapter = adapterFor('claude', fromCopilot);
    expect([adapter.client, adapter.read(fromCopilot).tool.actions]).toEqual(['copilot', [written]]);
    expect(adapter.write(refusal)).toMatchObject({ hookSpecificOutput: { permissionDecision: 'deny' } });
  });

  test.each(['codex', 'gemini', 'copilot', 'cursor'])('from %s is refused in a way that it obeys', (client) => {
    const adapter = adapterFor('claude', beforeTool[client]('Bash', { command: 'ls' }));
    expect(adapter.write(refusal)).toEqual(ADAPTERS[client].write(refusal));
  });
});

test('Codex is never sent `continue`, which would void the refusal', () => {
  expect(Object.keys(ADAPTERS.codex.write({ kind: 'refuse', reason: 'no', stop: 'halted' }))).toEqual([
    'hookSpecificOutput',
  ]);
});

test('only Cursor, which takes silence for a failure, is told of a pass', () => {
  const speaking = Object.values(ADAPTERS).filter((adapter) => adapter.write({ kind: 'pass' }));
  expect(speaking.map(({ client }) => client)).toEqual(['cursor']);
});

test.each([
  ['copilot', { sessionId: 'root', agentName: 'helper', agentId: 'child', agentType: 'helper', parentAgentId: 'root' }],
  ['opencode', { type: 'session.created', properties: { info: { id: 'child', parentID: 'root', agent: 'helper' } } }],
  [
    'cursor',
    { hook_event_name: 'subagentStart', conversation_id: 'root', subagent_id: 'child', subagent_type: 'helper' },
  ],
])('%s announces a child session', (client, payload) => {
  expect(eventOf(client, payload)).toMatchObject({
    phase: 'start',
    session: 'child',
    parentSession: 'root',
    agent: 'helper',
  });
});

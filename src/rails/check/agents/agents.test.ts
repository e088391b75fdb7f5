import { expect, test } from 'vitest';
import { agentFindings } from './index.js';

const project = {
  read: () => undefined,
  list: (folder) => (folder === 'plugin/.claude-plugin' ? ['plugin.json'] : []),
};
const markdown = (settings) => `---\nname: helper\ndescription: Use when: asked\n${settings}\n---\nHelp.\n`;
const rulesFor = async (path, after) => (await agentFindings([{ path, after }], project)).map(({ rule }) => rule);

test.each([
  ['.claude/agents/a.md', markdown('tools: Read, WebFetch'), true],
  ['.claude/agents/a.md', markdown('model: sonnet'), true],
  ['.claude/agents/a.md', markdown('tools: Bash, WebSearch'), true],
  ['.claude/agents/a.md', markdown('tools: Read, Bash(curl:*)'), true],
  ['.claude/agents/a.md', markdown('tools: [Read, mcp__tracker__get_ticket, mcp__chat__post_message]'), true],
  ['.claude/agents/a.md', markdown('tools: Read, Grep, Edit, Bash'), false],
  ['.claude/agents/a.md', markdown('tools: WebFetch, WebSearch'), false],
  ['.claude/agents/a.md', markdown('tools: Read, WebSearch, Bash(git diff *)'), false],
  ['.claude/agents/a.md', markdown('tools: Read, mcp__tracker__get_ticket'), false],
  ['.claude/agents/a.md', markdown('disallowedTools: WebFetch, WebSearch'), false],
  ['.claude/agents/README.md', 'Our agents.', false],
  ['plugin/agents/a.md', markdown('tools: Read, WebFetch'), true],
  ['docs/agents/a.md', markdown('tools: Read, WebFetch'), false],
  ['.gemini/agents/a.md', markdown('tools:\n  - read_file\n  - web_fetch'), true],
  ['.gemini/agents/a.md', markdown('tools:\n  - read_file\n  - grep_search'), false],
  ['.github/agents/a.agent.md', markdown("tools: ['search/codebase', 'github/*']"), true],
  ['.github/agents/a.agent.md', markdown("tools: ['read', 'edit/editFiles']"), false],
  ['.github/agents/a.md', markdown('tools: []'), false],
  ['.cursor/agents/a.md', markdown('model: fast'), true],
  ['.cursor/agents/a.md', markdown('readonly: true'), false],
  ['.codex/agents/a.toml', 'sandbox_mode = "danger-full-access"', true],
  ['.codex/agents/a.toml', '[mcp_servers.chat]\ncommand = "chat"', true],
  ['.codex/agents/a.toml', 'sandbox_mode = "read-only"', false],
  ['.opencode/agent/a.md', markdown('tools:\n  bash: false'), true],
  ['.opencode/agents/a.md', markdown('permission:\n  "*": deny\n  read: allow'), false],
  ['.opencode/agents/a.md', markdown('permissions:\n  - { action: "web*", resource: "*", effect: deny }'), false],
  ['opencode.jsonc', '{"agent": {"a": {"permission": {"bash": "deny"}}}} // ours', true],
  ['opencode.json', '{"permission": {"webfetch": "deny", "websearch": "deny"}, "agent": {"a": {}}}', false],
  ['opencode.json', '{"model": "a/b"}', false],
])('%s: %j', async (path, text, refused) => {
  expect(await rulesFor(path, text)).toEqual(refused ? ['no-lethal-trifecta'] : []);
});

test.each([
  ['.claude/agents/a.md', markdown('tools: [Read')],
  ['.codex/agents/a.toml', 'name ='],
  ['opencode.json', '{"agent":'],
])('a broken %s is not passed', async (path, text) => {
  expect(await rulesFor(path, text)).toEqual(['unread-change']);
});

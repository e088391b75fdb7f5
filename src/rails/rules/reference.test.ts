import { expect, test } from 'vitest';
import { softRules } from '../soft/index.js';
import { railRules } from './index.js';

const INTRODUCTION = `# Rules of the rails

<!-- Generated from src/rails by \`npx vitest run src/rails/rules/reference.test.ts -u\`. -->

A hard rule refuses the action, whether it comes as a command, a write, an edit, a patch, a notebook cell or an MCP
tool. A soft rule warns. An [exception](policy.md) lifts a rule for the paths or commands that it names.
[How actions are read](commands.md) says what each rule gets to see, and lists the paths that are denied by default.`;

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

function section({ id, summary, letsThrough, messages }) {
  const cases = Object.values(messages).map(({ why, fix }) => row([why, fix]));
  const table = ['| Why it is refused | Instead |', '|---|---|', ...cases].join('\n');
  return [`## ${id}`, `${summary}.`, `**Lets through.** ${letsThrough}`, table].join('\n\n');
}

function softSection() {
  const rows = softRules.map(({ id, summary, fix }) => row([`\`${id}\``, summary, fix]));
  return ['## Soft rules\n', '| Rule | Warns of | Instead |', '|---|---|---|', ...rows].join('\n');
}

test('the rule reference is current', async () => {
  const page = `${[INTRODUCTION, ...railRules.map(section), softSection()].join('\n\n')}\n`;
  await expect(page).toMatchFileSnapshot('../../../docs/rail-rules.md');
});

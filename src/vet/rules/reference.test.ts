import { expect, test } from 'vitest';
import { vetRuleDescriptions } from './reference.js';

const INTRODUCTION = `# Rules of \`vet\`

<!-- Generated from src/vet/rules by \`npx vitest run -u src/vet/rules/reference.test.ts\`. -->

\`bollard explain RULE\` prints the same text. An effect is an auto-fail (AF1 to AF5), or the band that the finding
puts a dimension in: [vet.md](vet.md#the-score) gives the points.`;

const row = (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;

function section({ id, summary, cases }) {
  const table = [
    '| Effect | What was found | What to do |',
    '|---|---|---|',
    ...cases.map(({ effect, why, fix }) => row([effect, why, fix])),
  ];
  return [`## ${id}`, `${summary}.`, ...(cases.length > 0 ? [table.join('\n')] : [])].join('\n\n');
}

test('the rule reference is current', async () => {
  const page = `${[INTRODUCTION, ...vetRuleDescriptions.map(section)].join('\n\n')}\n`;
  await expect(page).toMatchFileSnapshot('../../../docs/vet-rules.md');
});

test('no two rules share an id', () => {
  const ids = vetRuleDescriptions.map(({ id }) => id);
  expect([...new Set(ids)]).toEqual(ids);
});

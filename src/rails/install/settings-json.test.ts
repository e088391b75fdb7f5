import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SETUPS } from './clients.js';
import { addHooks, installedHooks, parseSettings, removeHooks } from './settings-json.js';

const { layout } = SETUPS.claude;
const COMMAND = 'sh .bollard/bollard hook claude';
const add = (text) => addHooks(text, 'settings.json', layout, COMMAND);
const remove = (text) => removeHooks(text, 'settings.json', layout);
const eventsIn = (text) => installedHooks(parseSettings(text, 'settings.json')).map(({ event }) => event);
const theirs = { matcher: 'Bash', hooks: [{ type: 'command', command: './lint.sh' }] };

test.each([
  '{\n  "model": "opus"\n}\n',
  '{"model":"opus","big":12345678901234567890}',
  '{\n\t// why\n\t"model": "opus" // trailing\n}\n',
  '{\n  "model": "opus",\n}\n',
  '{\n  // only a comment\n}\n',
  `${JSON.stringify({ hooks: { PreToolUse: [theirs], Stop: [theirs] }, z: 1 }, null, 4)}\n`,
  '{\n  "hooks": {\n    "PreToolUse": [\n      {"hooks": []} /* a, b */\n    ]\n  }\n}',
])('%j gains the hooks once, and gets its own bytes back', (text) => {
  const installed = add(text);
  expect(eventsIn(installed).sort()).toEqual(layout.events.toSorted());
  expect(add(installed)).toBe(installed);
  expect(remove(installed)).toBe(text);
});

test('any settings survive an installation and its undoing', () => {
  const settings = fc.dictionary(
    fc.stringMatching(/^[a-g]{1,6}$/),
    fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }),
    { minKeys: 1 },
  );
  const property = fc.property(settings, fc.constantFrom(0, 2, '\t'), (value, indent) => {
    const text = JSON.stringify(value, null, indent);
    const { hooks, ...rest } = JSON.parse(add(text));
    expect([Object.keys(hooks), rest]).toEqual([layout.events, JSON.parse(text)]);
    expect(remove(add(text))).toBe(text);
  });
  fc.assert(property, { seed: 7, numRuns: 200 });
});

test('a new file is plain JSON, and goes again', () => {
  const installed = add('');
  expect(installed).toBe(`${JSON.stringify(JSON.parse(installed), null, 2)}\n`);
  expect(remove(installed)).toBeUndefined();
});

test("a hand-written Bollard hook is replaced, and its group's other hooks stay", () => {
  const group = { ...theirs, hooks: [{ type: 'command', command: 'npx bollard hook claude' }, ...theirs.hooks] };
  const { hooks } = JSON.parse(add(JSON.stringify({ hooks: { PreToolUse: [group] } })));
  expect(hooks.PreToolUse).toEqual([theirs, layout.entry(COMMAND)]);
});

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', 'broken JSON: comma expected'],
  ['[]', 'not a JSON object'],
  ['{"hooks": []}', '"hooks" is not an object'],
  ['{"hooks": {"PreToolUse": {}}}', 'is not a list'],
  ['{"hooks": {}, "hooks": {}}', 'appears twice'],
])('%j is refused', (text, message) => {
  expect(() => add(text)).toThrow(message);
});

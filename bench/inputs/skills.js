// Honest skills of the size and make-up of published ones: about 14 KB of Markdown, and a script in one of four.
import { join } from 'node:path';
import { writeFiles } from '../harness.js';

const VERBS = 'Read Check Update List Compare Create Run Open Review Validate Remove Export Summarise Configure'.split(
  ' ',
);
const THINGS =
  'schema,report,migration,dashboard,test suite,config file,query,component,release,index,template,endpoint'.split(',');
const TRAITS = 'current existing failing generated staging optional nested shared default latest'.split(' ');
const ENDINGS = [
  'before you change anything else',
  'and show the result to the user',
  'so that the next step has what it needs',
  'unless the project already has one',
  'when the build reports an error',
  'and keep the original order of its fields',
  'but do not change files outside the project',
];

function sentence(random) {
  const thing = () => `the ${random.pick(TRAITS)} ${random.pick(THINGS)}`;
  const code = random() < 0.3 ? ` in \`src/${identifier(random)}.ts\`` : '';
  return `${random.pick(VERBS)} ${thing()}${code} against ${thing()} ${random.pick(ENDINGS)}.`;
}

const identifier = (random) => `${random.pick(TRAITS)}_${random.int(10_000).toString(36)}`;
const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join('\n');

const CODE = {
  bash: (random) =>
    lines(4, () => `npm run ${identifier(random)} -- --out "build/${identifier(random)}.json" | jq .items`),
  python: (random) =>
    lines(8, () => `${identifier(random)} = sorted(load("${identifier(random)}.csv"), key=lambda row: row[0])`),
  ts: (random) => lines(8, () => `const ${identifier(random)} = await client.list({ limit: ${random.int(99)} });`),
  json: (random) => `{\n${lines(8, () => `  "${identifier(random)}": ${random.int(999)},`)}\n  "end": true\n}`,
};

function section(random) {
  const language = random.pick(['bash', 'bash', 'bash', 'json', 'python', 'ts']);
  return [
    `## ${random.pick(VERBS)} the ${random.pick(THINGS)}`,
    lines(2, () => sentence(random)),
    lines(4, (index) => `${index + 1}. ${sentence(random)}`),
    `\`\`\`${language}\n${CODE[language](random)}\n\`\`\``,
    `| Field | Meaning |\n|---|---|\n${lines(2, () => `| \`${identifier(random)}\` | ${sentence(random)} |`)}\n`,
  ].join('\n\n');
}

export function skillFiles(name, random) {
  const front = `---\nname: ${name}\ndescription: ${sentence(random)}\n---\n\n# ${name}\n\n`;
  return {
    'SKILL.md': front + lines(4 + random.int(5), () => section(random)),
    'references/guide.md': lines(2 + random.int(5), () => section(random)),
    ...(random() < 0.25 ? { 'scripts/load.py': `${lines(6, () => CODE.python(random))}\n` } : {}),
  };
}

export function writeSkills(root, count, random) {
  for (let index = 0; index < count; index++) {
    const name = `skill-${index}`;
    writeFiles(join(root, name), skillFiles(name, random));
  }
}

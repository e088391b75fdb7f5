// make and just: a target's recipe is read, after those of the targets that it needs.
import type { Call, Programs } from '../call.js';
import { guardRecursion, type Reading } from '../context.js';
import { assignmentsIn, HOLE, isKnown, splitAssignment, withText, type Value } from '../value.js';

interface Target {
  needs: string[];
  recipe: { line: number; text: string }[];
}

interface Taskfile {
  targets: Map<string, Target>;
  variables: Map<string, string>;
}

const MAX_EXPANSIONS = 8;
/** Each target on a line gets its own copy of what the line needs, and of its recipe. */
const COST_OF_A_COPY = 32;

function parseTaskfile(text: string, reading: Reading): Taskfile {
  const taskfile: Taskfile = {
    targets: new Map(),
    variables: new Map([
      ['MAKE', 'make'],
      ['RM', 'rm -f'],
      ['CURDIR', '.'],
    ]),
  };
  let current: Target[] = [];
  let continued = '';
  for (const [at, part] of text.split('\n').entries()) {
    if (part.endsWith('\\')) {
      continued += `${part.slice(0, -1)} `;
      continue;
    }
    const line = continued + part;
    continued = '';
    if (/^(?:#|$)/.test(line.trim())) continue;
    if (/^\s/.test(line) && current.length > 0) {
      reading.spend(0, current.length * COST_OF_A_COPY);
      for (const { recipe } of current) recipe.push({ line: at + 1, text: line.trim() });
    } else if (!/^(?:ifn?eq|ifn?def|else|endif)\b/.test(line)) current = readHeader(line, at + 1, taskfile, reading);
  }
  return taskfile;
}

function readHeader(line: string, number: number, { targets, variables }: Taskfile, reading: Reading): Target[] {
  const [head, name] = /^(?:export )?([\w.-]+)[ \t]*[:?+!]{0,2}=/.exec(line) ?? [];
  if (head && name) {
    const value = head.endsWith('!=') ? HOLE : line.slice(head.length).trim();
    variables.set(name, head.endsWith('+=') ? `${variables.get(name) ?? ''} ${value}` : value);
  }
  const colon = line.indexOf(':');
  if (head || colon < 0) return [];
  const [listed = '', ...inline] = line.slice(colon + 1).split(';');
  const needs = wordsIn(listed.split('#', 1).join(''));
  const command = inline.join(';');
  return wordsIn(line.slice(0, colon)).map((word) => {
    const target = targets.get(word.replace(/^@/, '')) ?? { needs: [], recipe: [] };
    reading.spend(0, needs.length * COST_OF_A_COPY);
    target.needs.push(...needs);
    if (inline.length > 0) target.recipe.push({ line: number, text: command });
    targets.set(word.replace(/^@/, ''), target);
    return target;
  });
}

const wordsIn = (text: string): string[] => text.split(/\s+/).filter(Boolean);

function expandMake(call: Call, text: string, variables: ReadonlyMap<string, string>): string {
  const reference = /\$\(([^()$]*)\)|\$\{([^{}$]*)\}|\$[@<^*?]/g;
  const valueOf = (_: string, round = '', curly = ''): string => {
    const name = round || curly;
    const value =
      variables.get(name) ?? (name === 'HOME' ? '~' : name.startsWith('shell ') ? `\`${name.slice(6)}\`` : HOLE);
    call.context.reading.spend(0, value.length);
    return value.replaceAll('$$', '\0');
  };
  let expanded = text.replaceAll('$$', '\0');
  for (let round = 0; round < MAX_EXPANSIONS; round++) expanded = expanded.replace(reference, valueOf);
  return expanded.replaceAll('\0', '$');
}

function expandJust(text: string, variables: ReadonlyMap<string, string>): string {
  return text.replace(
    /\{\{([^{}]*)\}\}/g,
    (_, name: string) => variables.get(name.trim())?.replace(/^["']|["']$/g, '') ?? HOLE,
  );
}

function readTasks(outer: Call, names: readonly string[]): void {
  if (outer.has('dry-run', 'list')) return;
  const call = outer.with({ cwd: outer.value('directory') });
  const path = call.value('file') ?? names.map((name) => call.literal(name)).find((name) => isKnown(call.peek(name)));
  if (!path) return;
  const source = path.text === '-' ? call.stdin : call.peek(path);
  const { targets, variables } = parseTaskfile(source.text, call.context.reading);
  const overrides = assignmentsIn(call.operands);
  for (const [name, { text }] of overrides) variables.set(name, text);
  const expand = (text: string): string =>
    call.program === 'just' ? expandJust(text, variables) : expandMake(call, text, variables);
  const asked = call.operands
    .filter((word) => !splitAssignment(word) && !/^\d+$/.test(word.text))
    .map(({ text }) => text);
  const first = variables.get('.DEFAULT_GOAL') ?? [...targets.keys()].find((name) => !name.startsWith('.'));
  const wanted = new Set(asked.length > 0 ? asked : [first ?? '']);
  for (const name of wanted)
    for (const need of wordsIn(expand(targets.get(name)?.needs.join(' ') ?? ''))) wanted.add(need);
  const file = call.locate(path.text);
  for (const name of [...wanted].reverse()) {
    for (const { line, text } of targets.get(name)?.recipe ?? []) {
      const code = withText(source, expand(text.replace(/^[@+-]+/, '')));
      const read = (): Value => call.with({ env: overrides }).evaluate('shell', code, { at: { file, line } });
      guardRecursion(`${file}:${line}`, call.context, read);
    }
  }
}

export const taskRunners: Programs = {
  'make gmake': {
    options: 'C|directory= f|makefile|file= n|just-print|recon|q|dry-run j|jobs=? I= o= W= l=?',
    read: (call) => readTasks(call, ['GNUmakefile', 'makefile', 'Makefile']),
  },
  just: {
    options: 'd|working-directory|directory= f|justfile|file= n|dry-run l|summary|show|list',
    read: (call) => readTasks(call, ['justfile', 'Justfile', '.justfile']),
  },
};

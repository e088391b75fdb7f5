import type { Call, Programs } from '../call.js';
import { asLines } from '../lists.js';
import { baseName } from '../paths.js';
import { HOLE, isKnown, withText, type Value } from '../value.js';
import { walk, type Entry } from '../walk.js';
import { readExpression, type Expression } from './find-expression.js';
import { filesUnder } from './search.js';
import { invokeForEach } from './xargs.js';

function readFind(call: Call): Value | undefined {
  const words = call.args.filter(({ text }, at) => at > 1 || !/^-[HLPEx]$/.test(text));
  const expressionAt = words.findIndex(({ text }) => /^[-(!]/.test(text));
  const given = expressionAt < 0 ? words : words.slice(0, expressionAt);
  const expression = readExpression(words.slice(given.length));
  for (const file of expression.outputs) call.write(file, 'replace');
  if (!expression.deletes && expression.commands.length === 0 && !call.context.captured) return undefined;
  const roots = given.length > 0 ? given : [call.literal('.')];
  const found = roots.flatMap((root) => matchesUnder(call, root, expression));
  if (expression.deletes) for (const path of found) call.delete(path, { recursive: !expression.names.length });
  const outputs = expression.commands.map((command) => runOn(call, command, found));
  return outputs[0] ?? asLines(found, call.context.site.span);
}

function runOn(call: Call, command: readonly Value[], found: readonly Value[]): Value {
  const takesAll = command.at(-1)?.text === '{}' && command.filter(({ text }) => text.includes('{}')).length === 1;
  const isShell = /sh$/.test(command[0]?.text ?? '');
  return takesAll && !isShell
    ? call.invoke([...command.slice(0, -1), ...found])
    : invokeForEach(call, command, '{}', found);
}

function matchesUnder(call: Call, root: Value, expression: Expression): Value[] {
  const prefix = `${root.text.replace(/\/$/, '')}/`;
  const standIn = (name: string): Value => ({ ...withText(root, prefix + name), pattern: prefix + name });
  if (expression.findsNothing) return [];
  if (!expression.narrows) return [standIn('*')];
  const { files } = call.context.reading.options;
  const tree = files && isKnown(root) ? walk(files, call.locate(root.text), expression.maxDepth) : undefined;
  call.context.reading.spend((tree?.entries.length ?? 0) >> 2);
  const listing = call.output([root]);
  const matches = selected(tree?.entries ?? [], prefix, expression).map((path) => withText(listing, path));
  if (tree?.complete && matches.length > 0) return matches;
  // What is not there now may be there by the time that the command runs.
  const standIns = expression.names.length > 0 ? expression.names.map(standIn) : [withText(listing, prefix + HOLE)];
  return [...matches, ...standIns];
}

function selected(entries: readonly Entry[], prefix: string, { test, minDepth }: Expression): string[] {
  const pruned = new Set<string>();
  const paths: string[] = [];
  for (const { path, isFolder, depth } of entries) {
    const candidate = {
      path: prefix + path,
      name: baseName(path),
      isFolder,
      prune: () => pruned.add(path),
      acts: false,
    };
    if (pruned.has(path.slice(0, -candidate.name.length - 1))) pruned.add(path);
    else if (depth >= minDepth && test(candidate)) paths.push(candidate.path);
  }
  return paths;
}

function readFd(call: Call): Value | undefined {
  const at = call.args.findIndex(({ text }) => /^(?:-[xX]|--exec(?:-batch)?)$/.test(text));
  if (at < 0 && !call.context.captured) return undefined;
  const command = at < 0 ? [] : call.args.slice(at + 1).filter(({ text }) => text !== ';');
  const [pattern, ...roots] = call.operands.filter((operand) => !command.includes(operand));
  const needle = /^[\w-]*$/.test(pattern?.text ?? '') ? (pattern?.text ?? '').toLowerCase() : '';
  const extensions = call.values('extension').map(({ text }) => `.${text}`);
  const keeps = (path: string): boolean =>
    path.toLowerCase().includes(needle) &&
    (call.has('hidden') || !/(?:^|\/)\.\w/.test(path)) &&
    (extensions.length === 0 || extensions.some((extension) => path.endsWith(extension)));
  const found = filesUnder(call, roots.length > 0 ? roots : [call.literal('.')], keeps);
  if (at < 0) return asLines(found, call.context.site.span);
  return runOn(
    call,
    command.some(({ text }) => text.includes('{}')) ? command : [...command, call.literal('{}')],
    found,
  );
}

export const find: Programs = {
  'find gfind': { singleDash: true, read: readFind },
  'fd fdfind': { options: 'e|extension= t|type= E|exclude= d|max-depth= H|u|hidden', read: readFd },
};

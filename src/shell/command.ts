// One simple command: its assignments, words and redirections.
import type { Assignment, Command, CommandArgument } from 'unbash';
import { deeper, guardRecursion, nestedSource, type Context } from './context.js';
import { expandText, expandWord } from './expand.js';
import { readNode, readSource } from './interpret.js';
import { invoke } from './invoke.js';
import { withRedirects } from './redirects.js';
import { concat, literal, quoted, withText, type Value } from './value.js';

/** Reads the command once for each value that its variables may have. */
export function readCommand(node: Command, outer: Context): Value {
  const choice = { index: 0, count: 1 };
  const context = { ...outer, site: outer.source.site(node.pos, node.end), choice };
  context.reading.spend(1);
  const output = readOnce(node, context);
  while (++choice.index < choice.count) context.scope.branch(() => readOnce(node, context));
  return output;
}

function readOnce(node: Command, context: Context): Value {
  const assignments = node.prefix.filter((part) => part.type === 'Assignment');
  const declares = node.name?.value !== 'alias';
  const argv = node.name ? expandWord(node.name, context) : [];
  for (const word of node.args) for (const field of argument(word, context, declares)) argv.push(field);
  if (argv.length === 0) {
    for (const assignment of assignments) assign(assignment, context);
    return withRedirects(node.redirects, context, ({ stdin }) =>
      stdin && assignments.length === 0 && node.redirects.length > 0 ? stdin : literal('', context.site.span),
    );
  }
  const env = assignments.map((assignment) => [assignment.name, scalarOf(assignment, context)] as const);
  return withRedirects(node.redirects, context, (inner) => readShellWord(argv, env, inner));
}

function argument(word: CommandArgument, context: Context, declares: boolean): Value[] {
  if (word.type === 'Word') return expandWord(word, context);
  if (!declares) {
    const value = scalarOf(word, context);
    return [withText(value, `${word.name}=${value.text}`)];
  }
  assign(word, context);
  const span = context.source.span(word.pos, word.end);
  const [value] = context.scope.get(word.name)?.[0] ?? [];
  const isScalar = value && word.value.type === 'Word' && !word.index;
  return [isScalar ? { ...value, text: `${word.name}=${value.text}`, span } : literal(word.name, span)];
}

function itemsOf({ value, pos, end }: Assignment, context: Context): Value[] {
  if (value.type === 'ArrayValue') return value.elements.flatMap((word) => expandWord(word, context));
  return [{ ...expandText(value, context), span: context.source.span(pos, end) }];
}

function scalarOf(assignment: Assignment, context: Context): Value {
  return concat(itemsOf(assignment, context), context.source.span(assignment.pos, assignment.end), ' ');
}

function assign(assignment: Assignment, context: Context): void {
  const items = itemsOf(assignment, context);
  const before = context.scope.get(assignment.name)?.[0] ?? [];
  const isList = assignment.value.type === 'ArrayValue' || assignment.index !== undefined;
  if (assignment.index) expandText(assignment.index, context);
  if (!assignment.append && !assignment.index) return context.scope.set(assignment.name, items);
  const all = [...before, ...items];
  context.reading.spend(all.length >> 2, isList ? 0 : all.reduce((sum, { text }) => sum + text.length, 0));
  context.scope.set(assignment.name, isList ? all : [concat(all, context.site.span)]);
}

/** Aliases and functions come before programs, and only a shell knows them. */
function readShellWord(argv: Value[], env: (readonly [string, Value])[], context: Context): Value {
  const { scope } = context;
  const name = argv[0]?.text ?? '';
  const alias = scope.aliases.get(name);
  if (!alias && !scope.functions.has(name)) return invoke(argv, context, new Map(env));
  scope.export(env);
  if (!alias) return callFunction(name, argv.slice(1), context);
  // An alias is not expanded inside itself.
  scope.aliases.delete(name);
  const output = readAlias(alias, argv.slice(1), context);
  scope.aliases.set(name, alias);
  return output;
}

function readAlias(alias: Value, args: readonly Value[], context: Context): Value {
  const code = concat([alias, ...args.map(quoted)], context.site.span, ' ');
  return readSource(deeper(context, { source: nestedSource(code, context) }));
}

export function callFunction(name: string, args: readonly Value[] | undefined, context: Context): Value {
  const { scope } = context;
  const definition = scope.functions.get(name);
  if (!definition) return literal('', context.site.span);
  context.reading.calledFunctions.add(name);
  const callers = scope.positional;
  scope.positional = args;
  // As a branch, since a variable that it sets may be local to it.
  const read = (): Value => readNode(definition.node.body, deeper(context, { source: definition.source }));
  const output = guardRecursion(definition.node, context, () => scope.branch(read));
  scope.positional = callers;
  return output;
}

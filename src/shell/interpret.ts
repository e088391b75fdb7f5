// Walks a parsed script. Every branch that may run is read, and each construct gives what it would print.
import {
  parse,
  type AndOr,
  type Case,
  type For,
  type If,
  type ParsedScript,
  type Pipeline,
  type Select,
  type SyntaxNode,
  type While,
} from 'unbash';
import { readCommand } from './command.js';
import { decide, matchingItems } from './conditions.js';
import { emitUnresolved, inSubshell, type Context } from './context.js';
import { expandText, expandWord, readSubstitutions } from './expand.js';
import {
  LimitReached,
  MAX_HEREDOC_WORK,
  MAX_LOOP_ITEMS,
  MAX_OPEN_SUBSTITUTIONS,
  MAX_PARSING_WORK,
  MAX_SOURCE_LENGTH,
} from './limits.js';
import { linesOf, summarize } from './lists.js';
import { lookUp } from './parameters.js';
import { withRedirects } from './redirects.js';
import { concat, HOLE, literal, withText, type Value } from './value.js';

/** Reads the context's source as shell code. */
export function readSource(context: Context): Value {
  const { text } = context.source;
  if (text.length > MAX_SOURCE_LENGTH) throw new LimitReached('it is too long');
  if (text.split('<<').length * text.length > MAX_HEREDOC_WORK)
    throw new LimitReached('it has too many here-documents');
  if (nestsTooDeeply(text)) throw new LimitReached('it has too many nested substitutions');
  context.reading.spend(1, text.length);
  return readParsed(parse(text), context);
}

function nestsTooDeeply(text: string): boolean {
  let [open, opened] = [0, 0];
  for (const [token] of text.matchAll(/[$<>]\(|\$\{|\{(?=[^\s"])|[)}]/g)) {
    const closes = token === ')' || token === '}';
    open = closes ? Math.max(open - 1, 0) : open + 1;
    opened += Number(!closes);
    if (open > MAX_OPEN_SUBSTITUTIONS || opened * text.length > MAX_PARSING_WORK) return true;
  }
  return false;
}

export function readParsed(script: ParsedScript, context: Context): Value {
  const output = readAll(script.commands, context);
  const [error] = script.errors ?? [];
  if (error) {
    const { text } = context.source;
    const start = text.lastIndexOf('\n', Math.max(Math.min(error.pos, text.trimEnd().length) - 1, 0)) + 1;
    const end = text.indexOf('\n', start);
    const site = context.source.site(start, end < 0 ? text.length : end);
    emitUnresolved({ ...context, site }, 'syntax', error.message);
  }
  return output;
}

function readAll(nodes: readonly SyntaxNode[], context: Context): Value {
  return together(
    nodes.map((node) => readNode(node, context)),
    context,
  );
}

function together(outputs: readonly Value[], { site, reading }: Context): Value {
  if (outputs.length === 1 && outputs[0]) return outputs[0];
  const output = concat(outputs, site.span);
  reading.spend(output.origins.length >> 3, output.text.length >> 2);
  return output;
}

function maybe(node: SyntaxNode, context: Context): Value {
  return context.scope.branch(() => readNode(node, context));
}

export function readNode(node: SyntaxNode, context: Context): Value {
  switch (node.type) {
    case 'Statement':
      return readNode(node.command, node.background ? inSubshell(context) : context);
    case 'Command':
      return readCommand(node, context);
    case 'Pipeline':
      return readPipeline(node, context);
    case 'AndOr':
      return readAndOr(node, context);
    case 'CompoundList':
      return readAll(node.commands, context);
    case 'BraceGroup':
    case 'Coproc':
      return readNode(node.body, context);
    case 'Subshell':
      return readNode(node.body, inSubshell(context));
    case 'Redirected': {
      const site = context.source.site(node.pos, node.end);
      return withRedirects(node.redirects, { ...context, site }, (inner) => readNode(node.command, inner));
    }
    case 'If':
      return readIf(node, context);
    case 'Case':
      return readCase(node, context);
    case 'For':
    case 'Select':
      return readFor(node, context);
    case 'While':
      return readWhile(node, context);
    case 'ArithmeticFor':
      context.scope.uncertain = true;
      for (const part of [node.initialize, node.test, node.update]) if (part) readSubstitutions(part, context);
      return maybe(node.body, context);
    case 'Function':
      context.scope.functions.set(node.name.value, { node, source: context.source });
      return literal('', context.site.span);
    default:
      if (node.type === 'ArithmeticCommand') context.scope.uncertain = true;
      readSubstitutions(node, context);
      return literal('', context.site.span);
  }
}

function readAndOr({ commands, operators }: AndOr, context: Context): Value {
  const first = readAll(commands.slice(0, 1), context);
  const readNext = (command: SyntaxNode, index: number): Value => {
    context.scope.cwdIfFailed = undefined;
    if (operators[index] === '&&') return readNode(command, context);
    // What follows `||` has its effects, but whether it prints is not known.
    const output = maybe(command, context);
    return withText(output, output.text === '' ? '' : HOLE);
  };
  return together([first, ...context.scope.branch(() => commands.slice(1).map(readNext))], context);
}

function readPipeline({ commands }: Pipeline, context: Context): Value {
  if (commands.length <= 1) return readAll(commands, context);
  const lastConsumer = commands.findLastIndex((command) => takesNames(command, context));
  let stdin = context.stdin;
  for (const [index, command] of commands.entries()) {
    stdin = readNode(command, inSubshell(context, { stdin, captured: context.captured || index < lastConsumer }));
  }
  return stdin ?? literal('', context.site.span);
}

function takesNames(node: SyntaxNode, { source }: Context): boolean {
  return node.type !== 'Command' || /\b(?:xargs|parallel)\b/.test(source.text.slice(node.pos, node.end));
}

function readIf(node: If, context: Context): Value {
  const outputs: Value[] = [];
  for (const { clause, then } of [node, ...node.elif]) {
    outputs.push(readNode(clause, context));
    const holds = decide(clause, context);
    if (holds !== false) outputs.push(maybe(then, context));
    if (holds === true) return together(outputs, context);
  }
  if (node.else) outputs.push(maybe(node.else, context));
  return together(outputs, context);
}

function readCase(node: Case, context: Context): Value {
  for (const word of node.items.flatMap(({ pattern }) => pattern)) expandText(word, context);
  return together(
    matchingItems(node, context).map(({ body }) => maybe(body, context)),
    context,
  );
}

function readFor(node: For | Select, context: Context): Value {
  const inLoop = { ...context, site: context.source.site(node.pos, node.body.pos) };
  const items = node.wordlist?.flatMap((word) => expandWord(word, inLoop)) ?? lookUp('@', context, inLoop.site.span);
  const round = (item: Value): Value => {
    context.scope.set(node.name.value, [item]);
    return readNode(node.body, context);
  };
  return context.scope.branch(() => together(loopItems(items, context).map(round), context));
}

function loopItems(items: readonly Value[], { site }: Context): readonly Value[] {
  return items.length > 0 && items.length <= MAX_LOOP_ITEMS ? items : [summarize(items, site.span)];
}

function readWhile({ clause, body }: While, context: Context): Value {
  context.scope.uncertain = true;
  const readsLines = context.stdin && /\bread\b/.test(context.source.text.slice(clause.pos, clause.end));
  const inputs = context.stdin && readsLines ? loopItems(linesOf(context.stdin), context) : [context.stdin];
  const round = (stdin: Value | undefined): Value => {
    readNode(clause, { ...context, stdin });
    return readNode(body, context);
  };
  const { overwrites } = context.scope;
  const output = context.scope.branch(() => together(inputs.map(round), context));
  // A later round sees what the first one has set.
  if (inputs.length === 1 && context.scope.overwrites > overwrites && !context.repeating) {
    context.scope.branch(() => readNode(body, { ...context, repeating: true }));
  }
  return output;
}

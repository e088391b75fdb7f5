// Lezer's Python tree is flat: `a, b = c = 1, 2` is one row of children, so most of this file splits rows.
import type { Span } from '../../core/lines.js';
import {
  assignNode,
  blockNode,
  branchNode,
  callNode,
  memberNode,
  mixNode,
  nameNode,
  nothingNode,
  testNode,
  textNode,
  type Node,
  type Parameter,
  type Part,
} from './nodes.js';
import { lowerString } from './strings.js';
import { child, commaSeparated, has, inside, isToken, spanOf, splitAt, type Row, type Syntax } from './tree.js';

export function lowerPython(node: Syntax): Node {
  return (node.lowered ??= LOWERINGS[node.name]?.(node) ?? mixNode(node.span, lowerAll(node.children)));
}

const lowerAll = (row: Row): Node[] => row.filter((node) => !isToken(node)).map(lowerPython);
const statements = ({ span, children }: Syntax): Node => blockNode(span, lowerAll(children));
const bind = (span: Span, target: Node, value: Node): Node => assignNode(span, target, value, 'function');
// Python reads `ｅｘｅｃ` as `exec`.
const identifier = (node: Syntax | undefined): string => node?.text.normalize('NFKC') ?? '';

/** One expression, a tuple without brackets, or a comprehension. */
function expression(row: Row = []): Node {
  if (has(row, 'for')) return comprehension(row);
  if (has(row, ',')) return { type: 'list', parts: parts(row), span: spanOf(row) };
  const nodes = lowerAll(row);
  return nodes.length === 1 && nodes[0] ? nodes[0] : mixNode(spanOf(row), nodes);
}

function parts(row: Row): Part[] {
  if (has(row, 'for')) return [{ value: comprehension(row) }];
  return commaSeparated(row).map((group) => {
    const [first, second] = group;
    if (first?.name === '*') return { value: expression(group), spread: true };
    if (first?.name === '**') return { key: nothingNode(first.span), value: expression(group), spread: true };
    if (!first || !second) return { value: expression(group) };
    const value = expression(group.slice(2));
    if (second.text === ':=') return { value: bind(spanOf(group), lowerPython(first), value) };
    if (second.name === 'AssignOp') return { key: textNode(first.span, identifier(first)), value };
    return second.name === ':' ? { key: lowerPython(first), value } : { value: expression(group) };
  });
}

function comprehension(row: Row): Node {
  const span = spanOf(row);
  const [result = [], ...clauses] = splitAt(row, 'for');
  const item: Node = has(result, ':')
    ? { type: 'list', parts: lowerAll(result).map(asPart), span }
    : expression(result);
  return clauses.reduceRight((body: Node, clause): Node => {
    const [head = [], ...conditions] = splitAt(clause, 'if');
    const [target, source] = splitAt(head, 'in');
    const filtered = conditions.length > 0 ? [...conditions.map(expression), body] : [body];
    return {
      type: 'loop',
      target: expression(target),
      source: expression(source),
      body: blockNode(span, filtered),
      span,
    };
  }, item);
}

const asPart = (value: Node): Part => ({ value });
const list = (node: Syntax): Node => ({ type: 'list', parts: parts(inside(node)), span: node.span });
const bracketed = (node: Syntax): Node => expression(inside(node));
const string = (node: Syntax): Node => lowerString(node, 'python', formatSlot);

function formatSlot(slot: Syntax): Node {
  const value = expression(inside(slot).filter(({ name }) => !/^Format(?:Spec|Conversion|SelfDoc)/.test(name)));
  const specification = child(slot, 'FormatSpec');
  return specification ? mixNode(slot.span, [value, lowerPython(specification)]) : value;
}

function member(node: Syntax): Node {
  const { span, children } = node;
  const object = expression(children.slice(0, 1));
  const subscript = child(node, 'Subscript');
  if (!subscript) return memberNode(span, object, identifier(children.at(-1)));
  const slice = child(subscript, 'Slice');
  if (!slice) return { type: 'member', object, key: bracketed(subscript), indexed: true, span };
  const bounds = splitAt(slice.children, ':').map((bound) =>
    bound.length > 0 ? expression(bound) : nothingNode(span),
  );
  return callNode(span, memberNode(span, object, 'slice'), bounds);
}

function binary({ span, children }: Syntax): Node {
  const operator = children[1];
  const [left, right] = [expression(children.slice(0, 1)), expression(children.slice(-1))];
  if (operator?.name === 'or' || operator?.name === 'and') return branchNode(span, [left, right]);
  if (operator?.name !== 'ArithOp' && operator?.name !== 'BitOp') return testNode(span, [left, right]);
  return { type: 'binary', operator: operator.text, left, right, span };
}

function unary({ span, children }: Syntax): Node {
  const right = expression(children.slice(1));
  if (children[0]?.text === ' ') return right;
  if (children[0]?.text !== '-') return testNode(span, [right]);
  return { type: 'binary', operator: '-', left: { type: 'constant', value: 0, span }, right, span };
}

function assignment({ span, children }: Syntax): Node {
  const sides = splitAt(
    children.filter(({ name }) => name !== 'TypeDef'),
    'AssignOp',
  );
  return sides.map(expression).reduceRight((value, target) => bind(span, target, value));
}

function update(node: Syntax): Node {
  const { span } = node;
  const [left = mixNode(span), right = mixNode(span)] = splitAt(node.children, 'UpdateOp').map(expression);
  const operator = child(node, 'UpdateOp')?.text.slice(0, -1) ?? '';
  return bind(span, left, { type: 'binary', operator, left, right, span });
}

function imports({ span, children }: Syntax): Node {
  const dotted = (row: Row): string => row.map(identifier).join('');
  const [from = [], names = []] = splitAt(children, 'import');
  const source = dotted(from.slice(1));
  const bindings = commaSeparated(names.filter(({ name }) => name !== '(' && name !== ')')).map((group): Node => {
    const [original = '', alias] = splitAt(group, 'as').map(dotted);
    if (original === '*') return { type: 'importAll', name: source, span };
    const [top = ''] = original.split('.');
    const value: Node = source
      ? memberNode(span, { type: 'module', name: source, span }, original)
      : { type: 'module', name: alias ? original : top, span };
    return bind(span, nameNode(span, alias ?? top), value);
  });
  return blockNode(span, bindings);
}

function parameters(node: Syntax): Parameter[] {
  return commaSeparated(inside(child(node, 'ParamList'))).flatMap((group): Parameter[] => {
    const name = group.find((part) => part.name === 'VariableName');
    if (!name) return [];
    const [, fallback] = splitAt(group, 'AssignOp');
    const rest = has(group, '**') ? 'record' : has(group, '*') ? 'list' : undefined;
    return [{ target: lowerPython(name), fallback: fallback && expression(fallback), rest }];
  });
}

function functionOf(node: Syntax, receiver?: 'parameter'): Node {
  const body = child(node, 'Body');
  const { span } = node;
  return {
    type: 'function',
    parameters: parameters(node),
    body: body ? statements(body) : mixNode(span),
    receiver,
    span,
  };
}

function lambda(node: Syntax): Node {
  const { span } = node;
  const body: Node = { type: 'return', value: expression(node.children.slice(-1)), span };
  return { type: 'function', parameters: parameters(node), body, span };
}

const defined = (node: Syntax, value: Node): Node =>
  bind(node.span, nameNode(node.span, identifier(child(node, 'VariableName'))), value);

function classOf(node: Syntax): Node {
  const members = (child(node, 'Body')?.children ?? []).flatMap(classMembers);
  const bases = parts(inside(child(node, 'ArgList'))).map(({ value }) => value);
  return defined(node, { type: 'class', bases, members, span: node.span });
}

function classMembers(statement: Syntax): Part[] {
  if (isToken(statement)) return [];
  const method = statement.name === 'FunctionDefinition' ? statement : child(statement, 'FunctionDefinition');
  if (!method) {
    const value = lowerPython(statement);
    const named = value.type === 'assign' && value.target.type === 'name' ? value.target.name : undefined;
    return [{ key: named === undefined ? undefined : textNode(value.span, named), value }];
  }
  const decorators = statement.children.filter(({ name }) => name === 'Decorator');
  const isStatic = decorators.some(({ text }) => text.trim() === '@staticmethod');
  const key = textNode(method.span, identifier(child(method, 'VariableName')));
  return [...lowerAll(decorators).map(asPart), { key, value: functionOf(method, isStatic ? undefined : 'parameter') }];
}

function decorator(node: Syntax): Node {
  const { span } = node;
  const [first = '', ...names] = node.children.filter(({ name }) => name === 'VariableName').map(identifier);
  const callee = names.reduce((object, name) => memberNode(span, object, name), nameNode(span, first));
  const args = child(node, 'ArgList');
  return args ? { type: 'call', callee, args: parts(inside(args)), span } : statements(node);
}

const isBody = ({ name }: Syntax): boolean => name === 'Body' || name === 'MatchClause';

/** The tests run, and then any one of the bodies, or none where there is no `else`. */
function choice({ span, children }: Syntax): Node {
  const arms = lowerAll(children.filter(isBody));
  const tests = lowerAll(children.filter((node) => !isBody(node)));
  return blockNode(span, [...tests, branchNode(span, has(children, 'else') ? arms : [...arms, nothingNode(span)])]);
}

function loop({ span, children }: Syntax): Node {
  const [body = mixNode(span), ...otherwise] = lowerAll(children.filter(isBody));
  const [head, source] = splitAt(children.slice(0, children.findIndex(isBody)), 'in');
  const repeated: Node = source
    ? { type: 'loop', target: expression(splitAt(head ?? [], 'for')[1]), source: expression(source), body, span }
    : { type: 'loop', source: mixNode(span), body: blockNode(span, [expression(head), body]), span };
  return blockNode(span, [repeated, ...otherwise]);
}

function tryStatement({ span, children }: Syntax): Node {
  const [body = mixNode(span), ...handlers] = lowerAll(children.filter(isBody));
  const caught = lowerAll(children.filter((node) => !isBody(node)));
  return blockNode(span, [body, ...caught, ...handlers.map((arm) => branchNode(span, [arm, nothingNode(span)]))]);
}

function withStatement({ span, children }: Syntax): Node {
  const managers = commaSeparated(children.filter((node) => !isBody(node))).map((group) => {
    const [value = mixNode(span), target] = splitAt(group, 'as').map(expression);
    return target ? bind(span, target, value) : value;
  });
  return blockNode(span, [...managers, ...lowerAll(children.filter(isBody))]);
}

function conditional({ span, children }: Syntax): Node {
  const [yes, test, no] = splitAt(children, 'if', 'else');
  return blockNode(span, [expression(test), branchNode(span, [expression(yes), expression(no)])]);
}

const returned = ({ span, children }: Syntax): Node => ({ type: 'return', value: expression(children.slice(1)), span });

const LOWERINGS: Record<string, (node: Syntax) => Node> = {
  Root: statements,
  Script: statements,
  Body: statements,
  StatementGroup: statements,
  DecoratedStatement: statements,
  Decorator: decorator,
  ExpressionStatement: ({ children }) => expression(children),
  AssignStatement: assignment,
  NamedExpression: assignment,
  UpdateStatement: update,
  ImportStatement: imports,
  ScopeStatement: ({ span, children }) => ({ type: 'outer', names: children.slice(1).map(identifier), span }),
  ReturnStatement: returned,
  YieldStatement: returned,
  YieldExpression: returned,
  PrintStatement: ({ span, children }) => callNode(span, nameNode(span, 'print'), lowerAll(children)),
  IfStatement: choice,
  MatchBody: choice,
  ForStatement: loop,
  WhileStatement: loop,
  TryStatement: tryStatement,
  WithStatement: withStatement,
  FunctionDefinition: (node) => defined(node, functionOf(node)),
  ClassDefinition: classOf,
  LambdaExpression: lambda,
  VariableName: (node) => nameNode(node.span, identifier(node)),
  String: string,
  FormatString: string,
  ContinuedString: ({ span, children }) => ({ type: 'template', parts: lowerAll(children), span }),
  Number: ({ span, text }) => ({ type: 'constant', value: Number(text.replaceAll('_', '')), span }),
  Boolean: ({ span, text }) => ({ type: 'constant', value: text === 'True', span }),
  None: ({ span }) => nothingNode(span),
  MemberExpression: member,
  CallExpression: ({ span, children }) => ({
    type: 'call',
    callee: expression(children.slice(0, 1)),
    args: parts(inside(children[1])),
    span,
  }),
  BinaryExpression: binary,
  UnaryExpression: unary,
  ConditionalExpression: conditional,
  AwaitExpression: ({ children }) => expression(children),
  ParenthesizedExpression: bracketed,
  ArrayExpression: list,
  TupleExpression: list,
  SetExpression: list,
  DictionaryExpression: (node) => ({ type: 'record', parts: parts(inside(node)), span: node.span }),
  ComprehensionExpression: bracketed,
  ArrayComprehensionExpression: bracketed,
  SetComprehensionExpression: bracketed,
  DictionaryComprehensionExpression: (node) => callNode(node.span, nameNode(node.span, 'dict'), [bracketed(node)]),
};

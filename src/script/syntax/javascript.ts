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
  type Binding,
  type Node,
  type Parameter,
  type Part,
} from './nodes.js';
import { lowerString } from './strings.js';
import { child, commaSeparated, has, inside, isToken, spanOf, splitAt, type Row, type Syntax } from './tree.js';

export function lowerJavaScript(node: Syntax): Node {
  return (node.lowered ??= LOWERINGS[node.name]?.(node) ?? mixNode(node.span, lowerAll(node.children)));
}

const NOT_CODE = /^Type|Type$|^(?:Spread|Star|Privacy|Optional|Arrow|Interpolation(?:Start|End)|InterfaceDeclaration)$/;
const VALUE_KEYWORDS = new Set(['this', 'super', 'null']);
const PROPERTY_NAMES = ['PropertyName', 'PropertyDefinition', 'PrivatePropertyName', 'PrivatePropertyDefinition'];

const isCode = (node: Syntax): boolean => (isToken(node) ? VALUE_KEYWORDS.has(node.name) : !NOT_CODE.test(node.name));
const lowerAll = (row: Row): Node[] => row.filter(isCode).map(lowerJavaScript);

const variable = (node: Syntax): Node => nameNode(node.span, node.text);
const unwrapped = (node: Syntax): Node => expression(node.children);
const string = (node: Syntax): Node => lowerString(node, 'javascript', unwrapped);

function expression(row: Row = []): Node {
  const nodes = lowerAll(row);
  return nodes.length === 1 && nodes[0] ? nodes[0] : mixNode(spanOf(row), nodes);
}

function hoisted({ children }: Syntax): Node[] {
  const isHoisted = (node: Syntax): boolean =>
    node.name === 'FunctionDeclaration' ||
    node.name === 'ImportDeclaration' ||
    (node.name === 'ExportDeclaration' && has(node.children, 'FunctionDeclaration'));
  const ordered = [...children.filter(isHoisted), ...children.filter((node) => !isHoisted(node))];
  return lowerAll(ordered);
}

const block = (node: Syntax): Node => ({ type: 'block', body: hoisted(node), scoped: true, span: node.span });

/** Arguments and items. A default in a pattern is dropped from the target, and still runs. */
function parts(row: Row): Part[] {
  const groups = splitAt(row, ',');
  if (groups.at(-1)?.length === 0) groups.pop();
  return groups.map((group) => ({ value: withDefault(group), spread: has(group, 'Spread') }));
}

function withDefault(row: Row): Node {
  const [target = mixNode(spanOf(row)), fallback] = splitAt(row, 'Equals').map(expression);
  return fallback ? assignNode(spanOf(row), target, fallback, 'existing') : target;
}

function keyOf(node: Syntax): Node | undefined {
  const computed = node.children.findIndex(({ name }) => name === '[');
  if (computed >= 0) return expression(node.children.slice(computed + 1, computed + 2));
  const key = child(node, ...PROPERTY_NAMES, 'VariableDefinition', 'String', 'Number');
  if (key?.name === 'String') return string(key);
  return key && textNode(key.span, key.text);
}

/** A member of an object, a pattern or a class. */
function property(node: Syntax): Part {
  const { children, span } = node;
  if (has(children, 'Spread')) return { value: expression(children), spread: true };
  const key = keyOf(node);
  if (has(children, 'ParamList')) return { key, value: functionOf(node) };
  if (node.name === 'PropertyDeclaration') return { key, value: expression(splitAt(children, 'Equals')[1]) };
  const [, value] = splitAt(children, ':');
  if (value || node.name === 'PatternProperty') return { key, value: withDefault(value ?? children) };
  return { key, value: key?.type === 'text' ? nameNode(span, key.text) : mixNode(span) };
}

const list = (node: Syntax): Node => ({ type: 'list', parts: parts(inside(node)), span: node.span });
const record = ({ span, children }: Syntax): Node => ({
  type: 'record',
  parts: children.filter(isCode).map(property),
  span,
});

function functionOf(node: Syntax): Node {
  const { span, children } = node;
  const declared = commaSeparated(inside(child(node, 'ParamList')));
  const parameters = declared.map((group): Parameter => {
    const [target = mixNode(span), fallback] = splitAt(group, 'Equals').map(expression);
    return { target, fallback, rest: has(group, 'Spread') ? 'list' : undefined };
  });
  const braces = child(node, 'Block');
  if (node.name === 'ArrowFunction') {
    const body: Node = braces ? block(braces) : { type: 'return', value: expression(children.slice(-1)), span };
    return { type: 'function', parameters, body, span };
  }
  const stored = declared.filter((group) => has(group, 'Privacy') || has(group, 'readonly')).flatMap(storeParameter);
  const body = blockNode(span, braces ? [...stored, block(braces)] : []);
  return { type: 'function', parameters, body, receiver: 'this', span };
}

/** TypeScript's `constructor(private url)`. */
function storeParameter(group: Row): Node[] {
  const name = group.find((node) => node.name === 'VariableDefinition');
  if (!name) return [];
  const { span } = name;
  return [assignNode(span, memberNode(span, nameNode(span, 'this'), name.text), variable(name), 'existing')];
}

function classOf(node: Syntax): Node {
  const members = inside(child(node, 'ClassBody'))
    .filter(isCode)
    .map((member) => (member.name.endsWith('Declaration') ? property(member) : { value: lowerJavaScript(member) }));
  const bases = lowerAll(splitAt(node.children, 'extends')[1]?.slice(0, 1) ?? []);
  return { type: 'class', bases, members, span: node.span };
}

function declared(node: Syntax, value: Node): Node {
  const name = child(node, 'VariableDefinition');
  return name ? assignNode(node.span, variable(name), value, 'block') : value;
}

function declaration({ span, children }: Syntax): Node {
  const binding: Binding = has(children, 'var') ? 'function' : 'block';
  const assignments = commaSeparated(children).map((group) => {
    const [target = mixNode(span), value = nothingNode(span)] = splitAt(group, 'Equals').map(expression);
    return assignNode(span, target, value, binding);
  });
  return blockNode(span, assignments);
}

function operation(span: Span, operator: string, left: Node, right: Node): Node {
  if (operator === '||' || operator === '??') return branchNode(span, [left, right]);
  if (operator === '&&') return blockNode(span, [left, branchNode(span, [right, nothingNode(span)])]);
  return { type: 'binary', operator, left, right, span };
}

function assignment({ span, children }: Syntax): Node {
  const [target, value] = [expression(children.slice(0, 1)), expression(children.slice(2))];
  const operator = children[1]?.text.slice(0, -1);
  return assignNode(span, target, operator ? operation(span, operator, target, value) : value, 'existing');
}

function binary({ span, children }: Syntax): Node {
  const [left, operator] = [expression(children.slice(0, 1)), children[1]];
  if (operator?.name === 'as' || operator?.name === 'satisfies') return left;
  const right = expression(children.slice(2));
  if (!operator || operator.name === 'CompareOp' || isToken(operator)) return testNode(span, [left, right]);
  return operation(span, operator.text, left, right);
}

function unary({ span, children }: Syntax): Node {
  const right = expression(children.slice(1));
  if (children[0]?.text === '-') return operation(span, '-', { type: 'constant', value: 0, span }, right);
  return testNode(span, [right]);
}

function member(node: Syntax): Node {
  const { span, children } = node;
  const key = keyOf({ ...node, children: children.slice(1) }) ?? mixNode(span);
  return { type: 'member', object: expression(children.slice(0, 1)), key, span };
}

function call(node: Syntax): Node {
  const callee = expression(node.children.filter(({ name }) => name !== 'ArgList'));
  return { type: 'call', callee, args: parts(inside(child(node, 'ArgList'))), span: node.span };
}

function taggedTemplate({ span, children }: Syntax): Node {
  const args = [{ value: expression(children.slice(1)) }, { key: textNode(span, 'tagged'), value: nothingNode(span) }];
  return { type: 'call', callee: expression(children.slice(0, 1)), args, span };
}

function imports(node: Syntax): Node {
  const { span, children } = node;
  const source = child(node, 'String');
  const name = source && string(source);
  const module: Node = { type: 'module', name: name?.type === 'text' ? name.text : '', span };
  const whole = children.filter((part) => part.name === 'VariableDefinition');
  const named = commaSeparated(inside(child(node, 'ImportGroup'))).map((group) => {
    const names = group.filter(isCode);
    const original = names[0] ? names[0].text : '';
    return assignNode(span, expression(names.slice(-1)), memberNode(span, module, original), 'block');
  });
  return blockNode(span, [
    module,
    ...whole.map((alias) => assignNode(span, variable(alias), module, 'block')),
    ...named,
  ]);
}

function ifStatement({ span, children }: Syntax): Node {
  const [test = mixNode(span), yes = nothingNode(span), no = nothingNode(span)] = lowerAll(children);
  return blockNode(span, [test, branchNode(span, [yes, no])]);
}

function conditional(node: Syntax): Node {
  return ifStatement({ ...node, children: node.children.filter(({ name }) => name !== 'LogicOp') });
}

function forStatement(node: Syntax): Node {
  const { span, children } = node;
  const body = expression(children.slice(-1));
  const each = child(node, 'ForOfSpec', 'ForInSpec');
  if (!each) {
    const [start = [], ...eachRound] = splitAt(inside(child(node, 'ForSpec')), ';');
    const round = blockNode(span, [body, ...lowerAll(eachRound.flat())]);
    return blockNode(span, [...lowerAll(start), { type: 'loop', source: mixNode(span), body: round, span }]);
  }
  const [target, over = mixNode(span)] = splitAt(each.children, 'of', 'in').map(expression);
  const source = each.name === 'ForOfSpec' ? over : callNode(span, memberNode(span, over, 'keys'), []);
  return { type: 'loop', target, source, body, span };
}

function repeat({ span, children }: Syntax): Node {
  return { type: 'loop', source: mixNode(span), body: blockNode(span, lowerAll(children)), span };
}

const optional = (node: Syntax): Node => branchNode(node.span, [block(node), nothingNode(node.span)]);
const sequence = ({ span, children }: Syntax): Node => blockNode(span, lowerAll(children));

function switchBody({ span, children }: Syntax): Node {
  const labels = children.filter(({ name }) => name === 'CaseLabel');
  const arms = splitAt(children, 'CaseLabel', 'DefaultLabel').map((arm) => blockNode(span, lowerAll(arm)));
  return blockNode(span, [...lowerAll(labels), branchNode(span, arms)]);
}

const returned = ({ span, children }: Syntax): Node => ({ type: 'return', value: expression(children), span });

const LOWERINGS: Record<string, (node: Syntax) => Node> = {
  Root: sequence,
  Script: (node) => blockNode(node.span, hoisted(node)),
  Block: block,
  ExpressionStatement: unwrapped,
  ExportDeclaration: (node) =>
    has(node.children, 'default')
      ? assignNode(node.span, nameNode(node.span, 'default'), sequence(node), 'block')
      : sequence(node),
  TryStatement: sequence,
  CatchClause: optional,
  SwitchBody: switchBody,
  IfStatement: ifStatement,
  ForStatement: forStatement,
  WhileStatement: repeat,
  DoStatement: repeat,
  ReturnStatement: returned,
  YieldExpression: returned,
  ImportDeclaration: imports,
  VariableDeclaration: declaration,
  FunctionDeclaration: (node) => declared(node, functionOf(node)),
  FunctionExpression: functionOf,
  ArrowFunction: functionOf,
  ClassDeclaration: (node) => declared(node, classOf(node)),
  ClassExpression: classOf,
  AssignmentExpression: assignment,
  VariableName: variable,
  VariableDefinition: variable,
  this: variable,
  super: variable,
  null: ({ span }) => nothingNode(span),
  ImportMeta: ({ span }) => nameNode(span, 'import.meta'),
  String: string,
  TemplateString: string,
  Number: ({ span, text }) => ({ type: 'constant', value: Number(text.replaceAll('_', '')), span }),
  BooleanLiteral: ({ span, text }) => ({ type: 'constant', value: text === 'true', span }),
  MemberExpression: member,
  CallExpression: call,
  NewExpression: call,
  TaggedTemplateExpression: taggedTemplate,
  DynamicImport: ({ span, children }) => callNode(span, nameNode(span, 'require'), lowerAll(children)),
  BinaryExpression: binary,
  UnaryExpression: unary,
  PostfixExpression: ({ span, children }) => {
    const operand = expression(children.slice(0, 1));
    return children[1]?.text === '!' ? operand : assignNode(span, operand, mixNode(span, [operand]), 'existing');
  },
  ConditionalExpression: conditional,
  AwaitExpression: unwrapped,
  ParenthesizedExpression: unwrapped,
  SequenceExpression: sequence,
  ArrayExpression: list,
  ArrayPattern: list,
  ObjectExpression: record,
  ObjectPattern: record,
};

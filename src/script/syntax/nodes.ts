// The small language that Python and JavaScript are both lowered to, so that data flow is written once.
import type { Span } from '../../core/lines.js';

/** An argument, an item of a list or an entry of a record. */
export interface Part {
  key?: Node;
  value: Node;
  spread?: boolean;
}

export interface Parameter {
  target: Node;
  fallback?: Node;
  /** Takes the remaining positional or named arguments. */
  rest?: 'list' | 'record';
}

/** Where an assignment puts a name: in this block, in this function, or wherever the name already is. */
export type Binding = 'block' | 'function' | 'existing';

export type Shape =
  | { type: 'text'; text: string }
  | { type: 'constant'; value: number | boolean | null }
  | { type: 'template'; parts: Node[] }
  | { type: 'name'; name: string }
  | { type: 'module'; name: string }
  | { type: 'importAll'; name: string }
  /** Python's `global` and `nonlocal`. */
  | { type: 'outer'; names: string[] }
  /** `indexed` tells Python's `a['b']` from `a.b`. */
  | { type: 'member'; object: Node; key: Node; indexed?: boolean }
  | { type: 'call'; callee: Node; args: Part[] }
  | { type: 'binary'; operator: string; left: Node; right: Node }
  | { type: 'list'; parts: Part[] }
  | { type: 'record'; parts: Part[] }
  /** `receiver` is how it gets its object: as its first parameter, or as `this`. */
  | { type: 'function'; parameters: Parameter[]; body: Node; receiver?: 'parameter' | 'this' }
  | { type: 'class'; bases: Node[]; members: Part[] }
  | { type: 'assign'; target: Node; value: Node; binding: Binding }
  | { type: 'return'; value: Node }
  /** Its value is that of its last node. */
  | { type: 'block'; body: Node[]; scoped?: boolean }
  /** Any one of the arms runs. */
  | { type: 'branch'; arms: Node[] }
  /** Its value is the list of its body's values. */
  | { type: 'loop'; target?: Node; source: Node; body: Node }
  /** An unknown value made from its children. */
  | { type: 'mix'; children: Node[] };

export type Node = Shape & { span: Span };
export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>;

export const textNode = (span: Span, text: string): Node => ({ type: 'text', text, span });
export const nameNode = (span: Span, name: string): Node => ({ type: 'name', name, span });
export const nothingNode = (span: Span): Node => ({ type: 'constant', value: null, span });
export const blockNode = (span: Span, body: Node[]): Node => ({ type: 'block', body, span });
export const branchNode = (span: Span, arms: Node[]): Node => ({ type: 'branch', arms, span });
export const mixNode = (span: Span, children: Node[] = []): Node => ({ type: 'mix', children, span });

export function memberNode(span: Span, object: Node, name: string): Node {
  return { type: 'member', object, key: textNode(span, name), span };
}

export function callNode(span: Span, callee: Node, args: Node[]): Node {
  return { type: 'call', callee, args: args.map((value) => ({ value })), span };
}

export function assignNode(span: Span, target: Node, value: Node, binding: Binding): Node {
  return { type: 'assign', target, value, binding, span };
}

/** Runs its children and carries none of their data, as a comparison does. */
export function testNode(span: Span, children: Node[]): Node {
  return blockNode(span, [...children, mixNode(span)]);
}

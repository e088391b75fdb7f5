import type { Tree } from '@lezer/common';
import type { Span } from '../../core/lines.js';
import { MAX_NESTING } from '../limits.js';
import type { Node } from './nodes.js';

/** A node of a parser's tree, without comments. */
export interface Syntax {
  name: string;
  span: Span;
  text: string;
  children: Syntax[];
  /** Kept because a broken tree can give one node two roles, which at each level would double the work. */
  lowered?: Node;
}

export type Row = readonly Syntax[];

export interface ParsedTree {
  root: Syntax;

  /** Where it first departs from the grammar. */
  error?: Span;
  /** The first node whose children were left out. */
  tooDeep?: Span;
}

const ERROR = '⚠';

export function toSyntax(tree: Tree, source: string): ParsedTree {
  const root: Syntax = { name: 'Root', span: { start: 0, end: source.length }, text: source, children: [] };
  const parsed: ParsedTree = { root };
  const open = [root];
  tree.iterate({
    enter({ name, from, to }) {
      const span = { start: Math.min(from, source.length), end: Math.min(to, source.length) };
      const node = { name, span, text: source.slice(from, to), children: [] };
      if (name.endsWith('Comment')) return false;
      if (open.length > MAX_NESTING) {
        parsed.tooDeep ??= span;
        return false;
      }

      open.at(-1)?.children.push(node);
      open.push(node);
      return true;
    },
    leave: () => void open.pop(),
  });
  return parsed;
}

export function child(node: Syntax | undefined, ...names: string[]): Syntax | undefined {
  return node?.children.find(({ name }) => names.includes(name));
}

export function has(row: Row, name: string): boolean {
  return row.some((node) => node.name === name);
}

/** The runs of nodes between separators, empty ones included. */
export function splitAt(nodes: Row, ...separators: string[]): Syntax[][] {
  const groups: Syntax[][] = [[]];
  for (const node of nodes) {
    if (separators.includes(node.name)) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}

const BRACKETS = new Set(['(', ')', '[', ']', '{', '}']);

/** The children without the brackets around them. */
export function inside(node: Syntax | undefined): Syntax[] {
  const children = node?.children ?? [];
  const from = BRACKETS.has(children[0]?.name ?? '') ? 1 : 0;
  return children.slice(from, BRACKETS.has(children.at(-1)?.name ?? '') ? -1 : undefined);
}

export function commaSeparated(nodes: Row): Syntax[][] {
  return splitAt(nodes, ',').filter((group) => group.length > 0);
}

/** Keywords and punctuation are named as they are written; everything else starts with a capital. */
export function isToken({ name }: Syntax): boolean {
  return name !== ERROR && !/^[A-Z]/.test(name);
}

export function spanOf(nodes: Row): Span {
  return { start: nodes[0]?.span.start ?? 0, end: nodes.at(-1)?.span.end ?? 0 };
}

// Adding and removing one JSON value without touching the text around it. jsonc-parser's own `modify` reformats the
// neighbouring lines, and drops the comments beside a value that it removes.
import { findNodeAtLocation, parseTree, visit, type JSONPath, type Node } from 'jsonc-parser';

/** Adds a value at a path that is not yet there, making what is missing of it. An index of -1 appends to a list. */
export function addValue(text: string, path: JSONPath, value: unknown): string {
  const parentPath = path.slice(0, -1);
  const key = path.at(-1);
  const parent = nodeAt(text, parentPath);
  if (!parent) return addValue(text, parentPath, typeof key === 'string' ? { [key]: value } : [value]);

  const unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  const last = parent.children?.at(-1);
  const isInline = last !== undefined && !text.slice(parent.offset, last.offset).includes('\n');
  const lineBreak = `\n${unit.repeat(path.length)}`;
  const json = isInline ? JSON.stringify(value) : JSON.stringify(value, null, unit).replaceAll('\n', lineBreak);
  const member = `${isInline ? ' ' : lineBreak}${typeof key === 'string' ? `${JSON.stringify(key)}: ` : ''}${json}`;
  if (last) return splice(text, endOf(last), endOf(last), `,${member}`);
  const closing = `\n${unit.repeat(parentPath.length)}`;
  const inside = text.slice(parent.offset + 1, endOf(parent) - 1).trimEnd();
  return splice(text, parent.offset + 1, endOf(parent) - 1, `${inside}${member}${closing}`);
}

/** The inverse of `addValue`. */
export function removeValue(text: string, path: JSONPath): string {
  const value = nodeAt(text, path);
  const node = value?.parent?.type === 'property' ? value.parent : value;
  const siblings = node?.parent?.children;
  if (!node || !siblings) return text;
  const previous = siblings[siblings.indexOf(node) - 1];
  const code = withCommentsBlanked(text);
  const start = text.slice(0, node.offset).trimEnd().length;
  // A line comment before the value still needs its line break.
  const keepsBreak = code[start - 1] === ' ' && !/^[ \t]*\n/.test(text.slice(endOf(node)));
  const from = keepsBreak ? node.offset : start;
  if (previous) {
    const comma = code.indexOf(',', endOf(previous));
    return splice(splice(text, from, endOf(node), ''), comma, comma + 1, '');
  }
  const next = endOf(node) + code.slice(endOf(node)).search(/\S/);
  return splice(code[next] === ',' ? splice(text, next, next + 1, '') : text, from, endOf(node), '');
}

// jsonc-parser's `stripComments` does not keep the offsets.
function withCommentsBlanked(text: string): string {
  let code = text;
  visit(text, {
    onComment: (offset, length) => void (code = splice(code, offset, offset + length, ' '.repeat(length))),
  });
  return code;
}

function nodeAt(text: string, path: JSONPath): Node | undefined {
  const root = parseTree(text, [], { allowTrailingComma: true });
  return root && findNodeAtLocation(root, path);
}

function endOf({ offset, length }: Node): number {
  return offset + length;
}

function splice(text: string, start: number, end: number, inserted: string): string {
  return text.slice(0, start) + inserted + text.slice(end);
}

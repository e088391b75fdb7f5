// Emits what is done to files, and remembers what was written for the commands that follow.
import { emit, locate, place, type Context } from './context.js';
import type { Delete, Read, Write } from './effects.js';
import { hostOf, HOLE, concat, isKnown, unknown, withText, type Origin, type Value } from './value.js';
import { collapseDots } from './paths.js';

export type ReadDetails = Pick<Read, 'recursive' | 'loaded' | 'by'>;
export type WriteDetails = Pick<Write, 'content' | 'from' | 'link' | 'recursive' | 'by'>;
export type DeleteDetails = Pick<Delete, 'recursive' | 'partial' | 'movedTo' | 'by'>;

const STANDARD_INPUT = new Set(['/dev/stdin', '/dev/fd/0', '/proc/self/fd/0']);

/** What a file holds at this point, without counting as a read. */
export function contentOf(context: Context, name: Value): Value {
  const { path, remote } = place(context, name);
  if (STANDARD_INPUT.has(path.text)) return context.stdin ?? unknown(name.span, [{ kind: 'input' }]);
  if (path.text === '/dev/null') return withText(name, '');
  const origin: Origin = { kind: 'file', path: path.text };
  const written = context.reading.written.get(collapseDots(path.text));
  if (written) {
    context.reading.spendOnOrigins([written]);
    return { text: written.text, origins: [...written.origins, origin], span: name.span };
  }
  const text = isKnown(path) && !remote ? context.reading.options.files?.read(path.text) : undefined;
  context.reading.spend(0, text?.length);
  return { text: text ?? HOLE, origins: [origin, ...(isKnown(path) ? [] : name.origins)], span: name.span };
}

export function readFile(context: Context, name: Value, details: ReadDetails = {}): Value {
  const socket = socketOf(name);
  if (socket) {
    emit(context, { kind: 'fetch', url: socket, host: hostOf(socket.text), by: details.by });
    return unknown(name.span, [{ kind: 'network', url: socket.text, host: hostOf(socket.text) }]);
  }
  if (!isPipe(name)) emit(context, { kind: 'read', ...place(context, name), ...details });
  return contentOf(context, name);
}

export function writeFile(context: Context, name: Value, mode: Write['mode'], details: WriteDetails = {}): void {
  const socket = socketOf(name);
  if (socket) {
    const data = details.content ?? unknown(name.span);
    return emit(context, { kind: 'send', url: socket, host: hostOf(socket.text), data, as: 'body', by: details.by });
  }
  if (isPipe(name) || name.text === '') return;
  const { path, remote } = place(context, name);
  const from = details.from && place(context, details.from).path;
  remember(context, name, mode, details);
  emit(context, { kind: 'write', path, remote, mode, ...details, from });
}

function remember(context: Context, name: Value, mode: Write['mode'], { content, from }: WriteDetails): void {
  const { written, madeFolders } = context.reading;
  const key = collapseDots(place(context, name).path.text);
  if (mode === 'folder') madeFolders.add(key);
  if (mode !== 'replace' && mode !== 'append' && mode !== 'edit') return;
  const text = content ?? (from ? contentOf(context, from) : unknown(name.span));
  if (mode === 'replace') return void written.set(key, text);
  const before = contentOf(context, name);
  const isNew = !written.has(key) && context.reading.options.files?.exists?.(key) === false;
  const after = isNew ? text : concat([before, text], name.span);
  context.reading.spend(0, after.text.length);
  written.set(key, mode === 'append' ? after : withText(after, HOLE));
}

export function deleteFile(context: Context, name: Value, details: DeleteDetails = {}): void {
  if (name.text === '') return;
  const movedTo = details.movedTo && place(context, details.movedTo).path;
  emit(context, { kind: 'delete', ...place(context, name), ...details, movedTo });
}

export function isFolder(context: Context, name: string): boolean {
  const path = locate(context, name);
  if (/(?:^|\/)\.{0,2}$/.test(name) || path === context.reading.home) return true;
  return context.reading.madeFolders.has(path) || context.reading.options.files?.list(path) !== undefined;
}

function isPipe({ text }: Value): boolean {
  return text.startsWith('/dev/fd/') || /^\/dev\/std(?:in|out|err)$/.test(text);
}

/** Bash opens `/dev/tcp/HOST/PORT` as a connection. */
function socketOf(name: Value): Value | undefined {
  const [, protocol, host, port] = /^\/dev\/(tcp|udp)\/([^/]+)\/(.+)$/.exec(name.text) ?? [];
  return protocol ? withText(name, `${protocol}://${host}:${port}`) : undefined;
}

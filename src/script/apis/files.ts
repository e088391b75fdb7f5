// Paths and files, for the tables of both languages.
import { posix } from 'node:path';
import { HOLE } from '../../shell/value.js';
import type { Write } from '../../shell/effects.js';
import { action, argument, delivered, required, setting, type Call, type Handler } from '../flow/call.js';
import { derived, derivedText, flattened, list, mayBeTrue, opaque, text, type Data } from '../flow/data.js';
import { joinPath } from '../flow/operators.js';
import { standardInput } from './processes.js';

const PATH_NAMES = ['file', 'path', 'filename', 'name', 'src', 'filepath_or_buffer', 'path_or_buf'];

export const pathArgument = (call: Call): Data => required(call, 0, ...PATH_NAMES);
export const asPath = (path: string, ...sources: Data[]): Data => ({ ...derivedText(path, sources), type: 'path' });
export const homeFolder = (): Data => asPath('~');
export const tempFolder = (): Data => asPath('/tmp');
export const newTempPath = (): Data => asPath(`/tmp/${HOLE}`);

export function parentOf(path: Data): Data {
  const isOpaque = path.text.endsWith(HOLE) && !path.text.includes('/');
  if (isOpaque) return asPath(HOLE, path);
  const goesUp = path.text === '~' || path.text === '.' || path.text.endsWith('..');
  return asPath(goesUp ? `${path.text}/..` : posix.dirname(path.text), path);
}

export const nameOf = (path: Data): Data => derivedText(posix.basename(path.text), [path]);

/** Opens a file with a mode as C's `fopen` takes it. A mode that is not known may write. */
export function openFile({ world, span }: Call, path: Data, mode: Data | undefined): Data {
  const letters = mode && mode.type !== 'nothing' ? (mode.text.split(':', 1)[0] ?? '') : 'r';
  const content = /[r+]/.test(letters) || letters === HOLE ? world.read(path, span) : opaque();
  const writeMode = writeModeOf(letters);
  const handle: Data = { ...derived([content]), fields: new Map([['name', path]]) };
  return writeMode ? { ...handle, sink: world.open(path, span, writeMode) } : handle;
}

function writeModeOf(letters: string): Write['mode'] | undefined {
  if (/[wx]/.test(letters)) return 'replace';
  if (letters.includes('a')) return 'append';
  return letters.includes('+') || letters.includes(HOLE) ? 'edit' : undefined;
}

const isOpenFile = (data: Data): boolean => data.fields?.has('name') === true || data.sink !== undefined;

export const readFile: Handler = (call) => {
  const source = pathArgument(call);
  if (isOpenFile(source)) return derived([source]);
  // Descriptor 0 is standard input.
  if (source.text === '0' || source.text === '/dev/stdin') return delivered(call, standardInput(call.world));
  const isAddress = /^https?:/.test(source.text);
  return delivered(call, isAddress ? call.world.fetch(source, call.span) : call.world.read(source, call.span));
};

export const writeFile = (mode: Write['mode']): Handler =>
  action((call) => {
    const [target, content] = [pathArgument(call), flattened(required(call, 1, 'data'))];
    const appends = setting(call, 'flag')?.text.startsWith('a') ?? mayBeTrue(setting(call, 'append'));
    if (target.sink) target.sink(content, call.span);
    else call.world.write(target, call.span, appends ? 'append' : mode, content);
  });

export const changeFile = (mode: Write['mode']): Handler =>
  action((call) => call.world.write(pathArgument(call), call.span, mode));

export const emptyFile = action((call) => call.world.write(pathArgument(call), call.span, 'replace', text('')));

export const deleteFile = action((call) =>
  call.world.delete(pathArgument(call), call.span, mayBeTrue(setting(call, 'recursive'))),
);

export const deleteTree = action((call) => {
  const target = pathArgument(call);
  for (const path of target.items ?? [target]) call.world.delete(path, call.span, true);
});

export const copyFile = (how: { link?: boolean; recursive?: boolean } = {}): Handler =>
  action((call) => call.world.copy(pathArgument(call), required(call, 1, 'dst'), call.span, how));

export const moveFile = action((call) => call.world.move(pathArgument(call), required(call, 1, 'dst'), call.span));

/** The names in a folder, as one name that stands for them all. */
export const listFolder: Handler = (call) => delivered(call, list([asPath('*')]));

export const matchGlob: Handler = (call) => {
  const pattern = required(call, 0, 'pathname');
  const folder = setting(call, 'cwd', 'root_dir');
  const paths = (pattern.items ?? [pattern]).map((item) => joinPath(folder ? [folder, item] : [item]));
  return delivered(call, list(paths));
};

export const loadEnvFile: Handler = (call) => {
  const named = setting(call, 'path', 'dotenv_path') ?? argument(call, 0);
  const path = named && !named.fields && named.text !== HOLE ? named : text('.env');
  return call.world.read(path, call.span, { loaded: call.method !== 'dotenv_values' });
};

export const changeFolder = action((call) => call.world.changeFolder(pathArgument(call)));

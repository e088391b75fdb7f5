// The clients' file and shell tools as actions. One table serves all clients, because some run each other's hooks
// and then mix one's tool names with another's fields.
import { singleQuoted } from '../../core/escape.js';
import type { Action, TextEdit } from '../action.js';
import { brokenPayload, fieldOf, nameIn, requireName, requireString, stringIn, stringsIn } from './fields.js';

export type ShellDialect = 'posix' | 'powershell';
type Reader = (input: unknown, dialect: ShellDialect) => Action[];

const pathOf = (input: unknown): string =>
  requireName(input, 'file_path', 'filePath', 'path', 'notebook_path', 'absolute_path', 'target_file');

const shell: Reader = (input, dialect) => [
  {
    kind: 'shell',
    command: commandOf(input),
    dialect,
    cwd: nameIn(input, 'workdir', 'dir_path', 'working_directory', 'directory', 'cwd'),
  },
];

function commandOf(input: unknown): string {
  const words = fieldOf(input, 'command');
  if (!Array.isArray(words)) return requireString(input, 'command', 'cmd');
  if (!words.every((word) => typeof word === 'string')) throw brokenPayload('has a word in "command" that is not text');
  return words.map(singleQuoted).join(' ');
}

/** Text typed into a running shell, where Copilot spells keys as `{enter}`. */
const typed: Reader = (input, dialect) => [
  { kind: 'shell', command: (stringIn(input, 'input', 'chars') ?? '').replaceAll('{enter}', '\n'), dialect },
];

const read: Reader = (input) => [{ kind: 'read', path: pathOf(input) }];

const readMany: Reader = (input) =>
  stringsIn(input, 'include', 'paths').map((path) =>
    /[*?{]/.test(path) ? { kind: 'search', path: '.', glob: path } : { kind: 'search', path },
  );

const search: Reader = (input) => {
  const paths = stringsIn(input, 'path', 'paths', 'dir_path', 'file_path');
  const glob = nameIn(input, 'glob', 'include', 'include_pattern');
  return (paths.length > 0 ? paths : ['.']).map((path) => ({ kind: 'search', path, glob }));
};

const write: Reader = (input) => [
  { kind: 'write', path: pathOf(input), content: requireString(input, 'content', 'file_text', 'contents') },
];

const edit: Reader = (input, dialect) => {
  // Copilot reports its patch tool to Claude Code's hooks as Edit.
  if (typeof input === 'string') return patch(input, dialect);
  const edits = fieldOf(input, 'edits');
  return [{ kind: 'edit', path: pathOf(input), edits: (Array.isArray(edits) ? edits : [input]).map(textEdit) }];
};

function textEdit(input: unknown): TextEdit {
  return {
    oldText: stringIn(input, 'old_string', 'oldString', 'old_str') ?? '',
    newText: requireString(input, 'new_string', 'newString', 'new_str'),
    all: ['replace_all', 'replaceAll', 'allow_multiple'].some((name) => fieldOf(input, name) === true),
  };
}

const editor: Reader = (input, dialect) => {
  const command = requireName(input, 'command');
  const reader = { view: read, create: write, str_replace: edit, edit, insert: edit }[command];
  if (typeof reader !== 'function') throw brokenPayload('has an editor command that Bollard does not know');
  return reader(input, dialect);
};

const patch: Reader = (input) => [
  {
    kind: 'patch',
    text: typeof input === 'string' ? input : requireString(input, 'command', 'patchText', 'input', 'patch'),
  },
];

const notebook: Reader = (input) => [
  { kind: 'notebook', path: pathOf(input), source: stringIn(input, 'new_source') ?? '' },
];

const remove: Reader = (input) => [{ kind: 'delete', path: pathOf(input) }];

const READERS: [Reader, string][] = [
  [shell, 'bash monitor shell run_shell_command exec_command shell_command local_shell'],
  [(input) => shell(input, 'powershell'), 'powershell'],
  [typed, 'write_bash write_stdin'],
  [(input) => typed(input, 'powershell'), 'write_powershell'],
  [read, 'read read_file view view_image notebookread'],
  [readMany, 'read_many_files'],
  [search, 'grep rg grep_search search_file_content'],
  [write, 'write write_file create'],
  [edit, 'edit multiedit replace strreplace str_replace'],
  [editor, 'str_replace_editor'],
  [patch, 'apply_patch patch'],
  [notebook, 'notebookedit'],
  [remove, 'delete'],
];

/** Undefined when the name is not that of a file or shell tool. */
export function localActions(name: string, input: unknown, dialect: ShellDialect): Action[] | undefined {
  const lower = name.toLowerCase();
  // Monitor can also watch a WebSocket, and then runs nothing.
  if (lower === 'monitor' && fieldOf(input, 'command') === undefined) return undefined;
  return READERS.find(([, names]) => names.split(' ').includes(lower))?.[0](input, dialect);
}

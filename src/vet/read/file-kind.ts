import { posix } from 'node:path';
import type { Language } from '../../shell/effects.js';

/** `foreign` is code in a language that no reader knows. */
export type FileKind = { kind: 'prose' | 'data' | 'foreign' } | { kind: 'script'; language: Language };

const words = (list: string): Set<string> => new Set(list.split(' '));

const LANGUAGE_NAMES: [Language, Set<string>][] = [
  ['shell', words('sh bash zsh ksh dash shell console terminal shell-session shellscript command')],
  ['python', words('py python python2 python3 pyw uv')],
  ['javascript', words('js mjs cjs jsx ts mts cts tsx javascript typescript node nodejs deno bun')],
  ['powershell', words('ps1 psm1 powershell pwsh')],
  ['cmd', words('bat cmd batch')],
];
const PROSE = words('md mdx mdc markdown txt text rst adoc org prompt');
const FOREIGN = words(
  'rb pl pm php lua go rs java kt kts scala groovy swift c cc cpp cs csx fs r jl ex exs erl hs clj dart nim zig ' +
    'tcl awk fish nu vbs wsf hta applescript ahk',
);
const BUILD_FILES = words('makefile dockerfile justfile gemfile procfile rakefile');

/** The language that a fence's label, an extension or an interpreter names. */
export function languageNamed(name: string): Language | undefined {
  return LANGUAGE_NAMES.find(([, names]) => names.has(name.toLowerCase()))?.[0];
}

export function extensionOf(path: string): string {
  return posix.extname(path).slice(1).toLowerCase();
}

export function fileKindOf(path: string, text = ''): FileKind {
  const extension = extensionOf(path);
  if (PROSE.has(extension)) return { kind: 'prose' };
  const shebang = text.startsWith('#!') ? (text.slice(0, 200).split('\n')[0] ?? '') : undefined;
  const named = shebang?.split(/[\s/]/).map((word) => languageNamed(word.split('.')[0] ?? ''));
  const language = named?.find(Boolean) ?? languageNamed(extension);
  if (language) return { kind: 'script', language };
  if (shebang !== undefined || FOREIGN.has(extension)) return { kind: 'foreign' };
  const name = posix.basename(path).toLowerCase();
  return { kind: extension === '' && !name.startsWith('.') && !BUILD_FILES.has(name) ? 'prose' : 'data' };
}

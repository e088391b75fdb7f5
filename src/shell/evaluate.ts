// Text that is run as code: a string, a here-document, a pipe or a file.
import {
  deeper,
  emit,
  fileSource,
  guardRecursion,
  locate,
  nestedSource,
  type Context,
  type Source,
} from './context.js';
import type { Language } from './effects.js';
import { contentOf } from './file-effects.js';
import { readSource } from './interpret.js';
import { programName } from './invoke.js';
import { collapseDots } from './paths.js';
import { Scope } from './scope.js';
import { readScriptSource } from './script-effects.js';
import { HOLE, isKnown, unknown, type Value } from './value.js';
import { readWindowsSource } from './windows/read-windows.js';

export interface Evaluation {
  /** `$1` onwards. */
  args?: readonly Value[];
  /** `$0`. */
  script?: Value;
  /** It runs in the caller's own shell, as with `eval` and `source`. */
  sameShell?: boolean;
  /** The file and line that hold the code. */
  at?: { file: string; line: number };
  env?: ReadonlyMap<string, Value>;
  by?: string;
}

export function evaluate(language: Language, code: Value, context: Context, how: Evaluation = {}): Value {
  const followed = canFollow(language, code, context);
  emit(context, { kind: 'evaluate', language, code, file: how.at?.file, followed, by: how.by });
  if (how.sameShell && !isKnown(code)) context.scope.uncertain = true;
  if (!followed) return unknown(context.site.span, code.origins);
  const source = sourceOf(code, context, how);
  const stdin = context.stdin === code ? undefined : context.stdin;
  if (how.sameShell) return readAs(language, deeper(context, { source, stdin }));
  const scope = new Scope(context.scope.cwd).export(how.env ?? context.scope.environment());
  Object.assign(scope, { positional: how.args, script: how.script, functions: new Map(context.scope.functions) });
  const before = context.reading.effects.length;
  const output = readAs(language, deeper(context, { source, stdin, scope }));
  if (!isKnown(code)) passOriginsOn(code, context, before);
  return output;
}

/** An unknown part loses its origins when the code is parsed again, so what the code sends gets them back. */
function passOriginsOn({ origins }: Value, { reading: { effects } }: Context, from: number): void {
  for (const effect of effects.slice(from)) {
    const value = effect.kind === 'send' ? effect.data : effect.kind === 'evaluate' ? effect.code : undefined;
    if (value && !isKnown(value) && value.origins.length === 0) value.origins = origins;
  }
}

function canFollow(language: Language, code: Value, { reading }: Context): boolean {
  if (language === 'sql' || language === 'other') return false;
  if (code.text.includes(HOLE) && code.text.replaceAll(HOLE, '').trim() === '') return false;
  return (language !== 'python' && language !== 'javascript') || reading.options.readScript !== undefined;
}

function sourceOf(code: Value, context: Context, { at }: Evaluation): Source {
  return at ? fileSource(code.text, at.file, context.site.span, at.line) : nestedSource(code, context);
}

export function readAs(language: Language, context: Context): Value {
  if (language === 'python' || language === 'javascript') return readScriptSource(language, context);
  if (language === 'powershell' || language === 'cmd') return readWindowsSource(language, context);
  return readSource(context);
}

/** Without a language, the file's first line or its name decides. */
export function evaluateFile(language: Language | undefined, path: Value, context: Context, how: Evaluation): Value {
  const file = collapseDots(locate(context, path.text));
  const code = contentOf(context, path);
  const at = file.startsWith('/dev/') ? undefined : { file, line: 1 };
  const read = (): Value =>
    evaluate(language ?? languageOf(file, code.text), code, context, { script: path, ...how, at });
  return guardRecursion(file, context, read);
}

function languageOf(file: string, text: string): Language {
  if (text.startsWith('#!')) {
    const words = text.slice(2, 200).split('\n', 1).join('').trim().split(/\s+/).map(programName);
    const interpreter = words.find((word) => word !== 'env' && !word.startsWith('-')) ?? '';
    if (/^(?:ba|z|da|k|a)?sh$/.test(interpreter)) return 'shell';
    if (/^(?:python|pypy|uv)$/.test(interpreter)) return 'python';
    if (/^(?:node|bun|deno|tsx|ts-node|npx)$/.test(interpreter)) return 'javascript';
    return interpreter === 'pwsh' ? 'powershell' : 'other';
  }
  if (file.endsWith('.py')) return 'python';
  if (/\.[cm]?[jt]s$/.test(file)) return 'javascript';
  if (file.endsWith('.ps1')) return 'powershell';
  return /\.(?:bat|cmd)$/.test(file) ? 'cmd' : 'shell';
}

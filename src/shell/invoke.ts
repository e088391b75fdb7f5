import { Call } from './call.js';
import { emit, emitUnresolved, type Context } from './context.js';
import { evaluateFile } from './evaluate.js';
import { LimitReached, MAX_ARGUMENTS } from './limits.js';
import { parseArguments } from './options.js';
import { findProgram } from './programs/index.js';
import { HOLE, literal, originsOf, unknown, type Value } from './value.js';

/** Reads the start of a program, and gives what it prints. */
export function invoke(argv: readonly Value[], context: Context, extraEnv?: ReadonlyMap<string, Value>): Value {
  const [name, ...args] = argv;
  if (!name) return literal('', context.site.span);
  if (args.length > MAX_ARGUMENTS) throw new LimitReached(`a command has more than ${MAX_ARGUMENTS} arguments`);
  const program = programName(name.text);
  if (program.includes(HOLE) || (name.pattern !== undefined && /[*?]/.test(program))) {
    emit(context, { kind: 'evaluate', language: 'shell', code: name, followed: false });
    emitUnresolved(context, 'program', 'the name of the program is not spelled out');
    return unknown(context.site.span, originsOf(argv));
  }
  const known = findProgram(program);
  const parsed = parseArguments(args, known);
  const env = context.scope.environment();
  extraEnv?.forEach((value, variable) => env.set(variable, value));
  const { subcommand, options, operands } = parsed;
  const { scope, stdin } = context;
  context.reading.spend(env.size >> 3);
  context.reading.spendOnOrigins(stdin ? [stdin, ...args] : args);
  emit(context, { kind: 'run', program, subcommand, options, operands, args, env, cwd: scope.cwd, stdin });
  const call = new Call(program, args, parsed, env, context);
  const printed = isLocalScript(name.text, known !== undefined)
    ? evaluateFile(undefined, name, context, { args, env, by: program })
    : undefined;
  return known?.read?.(call) ?? printed ?? call.output();
}

/** An installed program is judged by its name. A file in the project is also read, whatever it is called. */
function isLocalScript(name: string, isKnownProgram: boolean): boolean {
  if (!name.includes('/') || /^\/(?:usr|s?bin|opt|snap|nix)\/|node_modules\/\.bin\/|venv\/bin\//.test(name))
    return false;
  return !isKnownProgram || !name.includes(HOLE);
}

export function programName(path: string): string {
  const name = path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1).toLowerCase();
  const bare = name.replace(/\.(?:exe|cmd|bat)$/, '');
  return /^(python|pip|pypy|ruby|php|perl|lua)[\d.]+$/.exec(bare)?.[1] ?? bare;
}

// Places the effects of Python or JavaScript in the reading, and follows the commands that the script starts.
import { deeper, emit, locate, type Context } from './context.js';
import type { Effect, Spawn } from './effects.js';
import { evaluate } from './evaluate.js';
import { contentOf, deleteFile, readFile, writeFile } from './file-effects.js';
import { invoke } from './invoke.js';
import { collapseDots } from './paths.js';
import { Scope } from './scope.js';
import { knownText, literal, originsOf, unknown, type Origin, type Value } from './value.js';

export function readScriptSource(language: 'python' | 'javascript', context: Context): Value {
  const { source, reading, scope } = context;
  reading.spend(1, source.text.length);
  const before = reading.effects.length;
  const surroundings = {
    file: scope.script && locate(context, scope.script.text),
    args: scope.positional,
    stdin: context.stdin,
    readModule: (path: string) => knownText(contentOf(context, literal(path, context.site.span))),
    outputOf: (argv: readonly Value[]) => originsOfOutput(argv, context),
  };
  for (const effect of reading.options.readScript?.(source.text, language, surroundings) ?? []) {
    adopt(effect, { ...context, site: source.site(effect.span.start, effect.span.end) });
  }
  // Whatever the script read or fetched, it may print.
  const taken = reading.effects.slice(before).flatMap(originOf);
  return unknown(context.site.span, [...taken, ...originsOf([context.stdin])]);
}

/** The command's effects are left out, as the script reader reports the command itself. */
function originsOfOutput(argv: readonly Value[], context: Context): readonly Origin[] {
  const { effects } = context.reading;
  const before = effects.length;
  const { origins } = invoke(argv, deeper(context, { scope: new Scope(context.scope.cwd), stdin: undefined }));
  effects.length = before;
  return origins;
}

function originOf(effect: Effect): Origin[] {
  if (effect.kind === 'read') return [{ kind: 'file', path: effect.path.text }];
  return effect.kind === 'fetch' ? [{ kind: 'network', url: effect.url.text, host: effect.host }] : [];
}

function adopt(found: Effect | Spawn, context: Context): void {
  const { span: _span, ...effect } = relocated(found, context);
  switch (effect.kind) {
    case 'read':
      return void readFile(context, effect.path, { recursive: effect.recursive, loaded: effect.loaded, by: effect.by });
    case 'write': {
      const { path, mode, content, from, link, recursive, by } = effect;
      return writeFile(context, path, mode, { content, from, link, recursive, by });
    }
    case 'delete': {
      const { path, recursive, partial, movedTo, by } = effect;
      return deleteFile(context, path, { recursive, partial, movedTo, by });
    }
    case 'evaluate':
      if (effect.followed) return emit(context, effect);
      return void evaluate(effect.language, effect.code, context, { by: effect.by });
    case 'spawn': {
      const cwd = collapseDots(locate(context, effect.cwd?.text ?? '.'));
      const scope = new Scope(cwd).export(context.scope.environment());
      return void invoke(effect.argv, deeper(context, { scope, stdin: effect.stdin }), effect.env);
    }
    default:
      return emit(context, effect);
  }
}

/** The effect with the spans of its values moved from the script to the text that the reader was given. */
function relocated<Found extends Effect | Spawn>(effect: Found, context: Context): Found {
  const move = (field: unknown): unknown => {
    if (Array.isArray(field)) return field.map(move);
    if (field instanceof Map) return new Map([...field].map(([name, value]) => [name, move(value)]));
    if (typeof field !== 'object' || field === null || !('origins' in field)) return field;
    const value = field as Value;
    const origins = value.origins.flatMap((origin) => relocatedOrigin(origin, context));
    return { ...value, origins, span: context.source.span(value.span.start, value.span.end) };
  };
  return { ...effect, ...Object.fromEntries(Object.entries(effect).map(([key, field]) => [key, move(field)])) };
}

function relocatedOrigin(origin: Origin, context: Context): readonly Origin[] {
  if (origin.kind === 'file') return [{ kind: 'file', path: locate(context, origin.path) }];
  return origin.kind === 'input'
    ? [origin, ...originsOf([context.stdin, ...(context.scope.positional ?? [])])]
    : [origin];
}

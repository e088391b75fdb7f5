import { callFunction } from './command.js';
import { outermostContext, Reading, type Context } from './context.js';
import { withoutDocumentMarks } from './document.js';
import type { Effect, Language } from './effects.js';
import { evaluate, readAs } from './evaluate.js';
import { invoke } from './invoke.js';
import { LimitReached } from './limits.js';
import type { ReadOptions } from './read-options.js';
import { Scope } from './scope.js';
import { literal } from './value.js';

/** What the code would do, in order. Nothing is run, and nothing is thrown. What cannot be read gives an `unresolved` effect. */
export function readCode(source: string, language: Language, options: ReadOptions = {}): Effect[] {
  const text = options.document && language === 'shell' ? withoutDocumentMarks(source) : source;
  return collect(text, options, (context) => {
    const isScript = language === 'python' || language === 'javascript';
    if (language === 'sql') return void evaluate(language, literal(text, context.site.span), context);
    if (language === 'other' || (isScript && !options.readScript)) {
      const detail = 'there is no reader for its language';
      return void context.reading.effects.push({ kind: 'unresolved', cause: 'language', detail, ...context.site });
    }
    readAs(language, context);
    if (options.document) readUncalledFunctions(context);
  });
}

/** The same for a program that is started with these arguments and no shell. */
export function readArguments(argv: readonly string[], options: ReadOptions = {}): Effect[] {
  return collect(argv.join(' '), options, (context) => {
    invoke(
      argv.map((word) => literal(word, context.site.span)),
      context,
    );
  });
}

function collect(text: string, options: ReadOptions, read: (context: Context) => void): Effect[] {
  const reading = new Reading(text, options);
  const context = outermostContext(reading, new Scope(options.cwd ?? '.'));
  try {
    read(context);
  } catch (error) {
    if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
    const detail = error instanceof LimitReached ? error.message : 'it is too large or too deeply nested';
    reading.effects.push({ kind: 'unresolved', cause: 'limit', detail, ...context.site });
  }
  return reading.effects;
}

/** A document offers its functions to be called later. */
function readUncalledFunctions(context: Context): void {
  for (const name of [...context.scope.functions.keys()]) {
    if (!context.reading.calledFunctions.has(name)) callFunction(name, undefined, context);
  }
}

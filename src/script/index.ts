// Python and JavaScript to effects. Nothing is run: docs/scripts.md says what is followed.
import type { Effect, ScriptSurroundings, Spawn, Unresolved } from '../shell/effects.js';
import type { Value } from '../shell/value.js';
import { javascriptLibrary } from './apis/javascript.js';
import { pythonLibrary } from './apis/python.js';
import { LimitReached, withBudget } from './flow/budget.js';
import { Interpreter } from './flow/interpreter.js';
import { World } from './flow/world.js';
import type { ScriptLanguage } from './language.js';
import { MAX_SCRIPT_LENGTH } from './limits.js';
import { lowerScript } from './syntax/lower.js';
import { parseScript } from './syntax/parse.js';

import type { ParsedTree } from './syntax/tree.js';

export type { ScriptLanguage };

export interface ScriptAnalysis {
  effects: (Effect | Spawn)[];
  /** What it prints or logs. */
  printed: Value[];
}

const LIBRARIES = { python: pythonLibrary, javascript: javascriptLibrary };

/** Never throws: what it cannot read becomes an `unresolved` effect, beside what it could. */
export function analyseScript(
  source: string,
  language: ScriptLanguage,
  context: ScriptSurroundings = {},
): ScriptAnalysis {
  const world = new World(language, context);
  const { effects, printed } = world;
  const whole = { start: 0, end: source.length };
  const stop = (cause: Unresolved['cause'], detail: string, span = whole): void =>
    void effects.push({ kind: 'unresolved', cause, detail, span });
  try {
    if (source.length > MAX_SCRIPT_LENGTH) throw new LimitReached('the script is too long');
    const tree = parseOnce(source, language);
    if (tree.error) stop('syntax', `it is not valid ${language === 'python' ? 'Python' : 'JavaScript'}`, tree.error);
    if (tree.tooDeep) stop('limit', 'it is nested too deeply', tree.tooDeep);
    const script = lowerScript(tree.root, language);
    withBudget(source.length, () => new Interpreter(LIBRARIES[language], world).run(script));
  } catch (error) {
    // A RangeError is the stack running out.
    if (!(error instanceof LimitReached || error instanceof RangeError)) throw error;
    stop('limit', error instanceof LimitReached ? error.message : 'it is nested too deeply');
  }
  return { effects, printed };
}

export function readScript(source: string, language: ScriptLanguage, context?: ScriptSurroundings): (Effect | Spawn)[] {
  return analyseScript(source, language, context).effects;
}

let latest: { source: string; language: ScriptLanguage; tree: ParsedTree } | undefined;

/** A caller often asks for a script's effects and then for what it prints. */
function parseOnce(source: string, language: ScriptLanguage): ParsedTree {
  if (latest?.source !== source || latest.language !== language) {
    latest = { source, language, tree: parseScript(source, language) };
  }
  return latest.tree;
}

import type { ScriptLanguage } from '../language.js';
import { lowerJavaScript } from './javascript.js';
import type { Node } from './nodes.js';
import { lowerPython } from './python.js';
import type { Syntax } from './tree.js';

export function lowerScript(root: Syntax, language: ScriptLanguage): Node {
  return language === 'python' ? lowerPython(root) : lowerJavaScript(root);
}

// The script's own modules: files beside it that it imports.
import { posix } from 'node:path';
import { MAX_MODULES, MAX_MODULES_LENGTH } from '../limits.js';
import { lowerScript } from '../syntax/lower.js';
import { parseScript } from '../syntax/parse.js';
import { allowFor } from './budget.js';
import { record, text, type Data } from './data.js';
import type { Interpreter } from './interpreter.js';
import { Scope } from './scope.js';
import type { World } from './world.js';

const JAVASCRIPT_ENDINGS = ['', '.js', '.cjs', '.mjs', '.ts', '/index.js'];

export class Modules {
  /** Undefined for a file that is absent, is not followed, or is still being loaded. */
  private readonly loaded = new Map<string, Data | undefined>();
  private count = 0;
  private length = 0;

  constructor(
    private readonly interpreter: Interpreter,
    private readonly world: World,
  ) {}

  /** What the module exports, after running its top level. Undefined where it counts as a library. */
  load(name: string, importer: string | undefined): Data | undefined {
    const folder = posix.dirname(importer ?? this.world.context.file ?? '.');
    for (const candidate of this.candidates(name)) {
      const file = posix.isAbsolute(candidate) ? candidate : posix.join(folder, candidate);
      if (!this.loaded.has(file)) {
        this.loaded.set(file, undefined);
        this.loaded.set(file, this.run(file));
      }
      const exported = this.loaded.get(file);
      if (exported) return exported;
    }
    return undefined;
  }

  private candidates(name: string): string[] {
    if (this.world.language === 'javascript') {
      return /^\.{0,2}\//.test(name) ? JAVASCRIPT_ENDINGS.map((ending) => name + ending) : [];
    }
    const bare = name.replace(/^\.+/, '');
    const path = '../'.repeat(Math.max(name.length - bare.length - 1, 0)) + bare.replaceAll('.', '/');
    return bare ? [`${path}.py`, `${path}/__init__.py`] : [];
  }

  private run(file: string): Data | undefined {
    const { context, language } = this.world;
    const source = this.count < MAX_MODULES ? context.readModule?.(file) : undefined;
    if (source === undefined || this.length + source.length > MAX_MODULES_LENGTH) return undefined;
    this.count++;
    this.length += source.length;
    const tree = parseScript(source, language);
    if (tree.error ?? tree.tooDeep) return undefined;
    allowFor(source.length);
    const scope = new Scope(undefined, undefined, file);
    const module = record([['exports', record()]]);
    const given = {
      module,
      exports: module.fields?.get('exports'),
      __file__: text(file),
      __dirname: text(posix.dirname(file)),
    };
    for (const [name, value] of Object.entries(given)) scope.variable(name, 'block').value = value;
    this.interpreter.evaluate(lowerScript(tree.root, language), scope);
    const main = scope.find('default')?.value ?? module.fields?.get('exports') ?? record();
    return { ...main, fields: new Map([...scope.values(), ...(main.fields ?? [])]) };
  }
}

// Which of a skill's files its other files name. A file that nothing names is never run by it.
import { posix } from 'node:path';
import { groupBy } from '../../core/values.js';
import type { TextFile } from './bundle.js';

export interface Mention {
  from: TextFile;
  /** The text around the name. */
  context: string;
}

const PATH_TOKEN = /[\p{L}\p{N}_./\\-]+/gu;
const IMPORT_LINE = /\b(?:import|require|from|import_module|__import__)\b|\bpython3? -m\b/;
/** Past this many, what each mention says is no longer kept. */
export const MAX_MENTIONS = 100;
const CONTEXT = 200;
const MAX_NAMESAKES = 50;
const FEW_NAMES = 30;

export class Mentions {
  private readonly names: string[];
  private readonly byName: Map<string, string[]>;
  private readonly byStem: Map<string, string[]>;
  private readonly found = new Map<string, Mention[]>();

  constructor(paths: readonly string[]) {
    // A name with spaces is found by its last word.
    const nameOf = (path: string): string => posix.basename(path).match(PATH_TOKEN)?.at(-1) ?? path;
    this.byName = groupBy(paths, nameOf);
    this.names = [...this.byName.keys()];
    const modules = paths.filter((path) => /\.(?:py[cod]?|[cm]?[jt]sx?|so|node|wasm)$/.test(path));
    this.byStem = groupBy(modules, moduleNameOf);
  }

  /** Records what this file names, and returns the paths that were named for the first time. */
  scan(from: TextFile): string[] {
    const fresh: string[] = [];
    const timesNamed = new Map<string, number>();
    for (const line of from.text.split('\n')) {
      const imports = IMPORT_LINE.test(line) && (from.kind !== 'prose' || /\bimport \w|require\(| -m /.test(line));
      if (!imports && !this.mayName(line)) continue;
      for (const { 0: token, index } of line.matchAll(PATH_TOKEN)) {
        if ((timesNamed.get(token) ?? 0) > MAX_MENTIONS) continue;
        const paths = this.named(token, from.path, imports);
        if (paths.length > 0) timesNamed.set(token, (timesNamed.get(token) ?? 0) + 1);
        for (const path of paths) {
          const mentions = this.found.get(path) ?? [];
          if (mentions.length === 0) fresh.push(path);
          if (mentions.length < MAX_MENTIONS)
            mentions.push({ from, context: line.slice(Math.max(index - CONTEXT, 0), index + CONTEXT) });
          this.found.set(path, mentions);
        }
      }
    }
    return fresh;
  }

  of(path: string): Mention[] {
    return this.found.get(path) ?? [];
  }

  /** Looking for each of a few names is quicker than looking each word up. */
  private mayName(line: string): boolean {
    return this.names.length > FEW_NAMES || this.names.some((name) => line.includes(name));
  }

  private named(token: string, from: string, imports: boolean): string[] {
    const parts = (token.endsWith('.') ? token.slice(0, -1) : token).split(/[/\\]/);
    const name = parts.at(-1) ?? '';
    const asModules = imports ? name.split('.').flatMap((stem) => this.byStem.get(stem) ?? []) : [];
    const namesakes = this.byName.get(name) ?? [];
    const inFolder = namesakes
      .slice(0, MAX_NAMESAKES)
      .filter((path) => `/${path}`.endsWith(`/${parts.at(-2)}/${name}`));
    const paths = [...asModules, ...(inFolder.length > 0 ? inFolder : namesakes)];
    return paths.slice(0, MAX_NAMESAKES).filter((path) => path !== from);
  }
}

function moduleNameOf(path: string): string {
  const [stem = ''] = posix.basename(path).split('.');
  const folder = posix.basename(posix.dirname(path).replace(/\/__pycache__$/, ''));
  return stem === 'index' || stem === '__init__' ? folder : stem;
}

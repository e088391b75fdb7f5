// Code becomes effects through the same readers that the rails use.
import { posix } from 'node:path';
import { LineIndex } from '../../core/lines.js';
import type { Effect, ScriptReader } from '../../shell/effects.js';
import { readCode } from '../../shell/index.js';
import type { Files } from '../../shell/read-options.js';
import { LIMITS } from '../limits.js';
import type { Act } from '../skill.js';
import type { TextFile } from './bundle.js';
import type { Snippet } from './snippets.js';

const OWN_FOLDER = { CLAUDE_SKILL_DIR: '.', CLAUDE_PLUGIN_ROOT: '.' };
const RUNS_SCRIPT = /\b(?:python[\d.]*|node|deno|bun|tsx) +(?:-\w*[cep ]|--eval|eval|<<)/;

export async function actsOfSnippets(snippets: Snippet[], files: ReadonlyMap<string, TextFile>): Promise<Act[]> {
  const readScript = await scriptReaderFor(snippets);
  const options = { files: ownFiles(files), readScript, env: OWN_FOLDER };
  return snippets.flatMap((snippet) => {
    const document = snippet.trigger !== 'script';
    const lines = new LineIndex(snippet.text);
    return readCode(snippet.text, snippet.language, { ...options, document }).map((effect) =>
      toAct(effect, snippet, lines),
    );
  });
}

// The Python and JavaScript parsers take as long to load as the rest of `vet`.
async function scriptReaderFor(snippets: Snippet[]): Promise<ScriptReader | undefined> {
  const needsIt = ({ language, text }: Snippet): boolean =>
    language === 'python' || language === 'javascript' || RUNS_SCRIPT.test(text);
  return snippets.some(needsIt) ? (await import('../../script/index.js')).readScript : undefined;
}

function toAct(effect: Effect, snippet: Snippet, lines: LineIndex): Act {
  const { trigger, confirmed, concealed, file, onOneLine } = snippet;
  const ownLine = lines.lineAt(effect.span.start);
  const at = effect.within
    ? { file: posix.normalize(effect.within.file), line: effect.within.line }
    : { file, line: snippet.line + (onOneLine ? 0 : ownLine - 1), quote: lines.textOf(ownLine) };
  return { ...effect, trigger, confirmed, concealed, at };
}

/**
 * Lets a command be followed into a bundled script with its arguments. Every script is also read on its own, so
 * the budget only stops a skill from having one file parsed ten thousand times.
 */
function ownFiles(files: ReadonlyMap<string, TextFile>): Files {
  let budget: number = LIMITS.sourceBytes;
  return {
    read(path) {
      const text = files.get(posix.normalize(path))?.text;
      budget -= text?.length ?? 0;
      return budget >= 0 ? text : undefined;
    },
    list: () => undefined,
  };
}

// Finding the code in a skill's text.
import { LineIndex } from '../../core/lines.js';
import type { CodeBlock, Prose } from '../../prose/index.js';
import type { Language } from '../../shell/effects.js';
import type { Place } from '../result.js';
import type { Circumstances } from '../skill.js';
import { languageNamed } from './file-kind.js';

export interface Snippet extends Place, Circumstances {
  language: Language;
  text: string;
  /** Its own lines are not those of the file, as in a JSON string or decoded text. */
  onOneLine?: boolean;
}

const COMMAND_START = /^(?:\$ )?(?:[A-Z_]+=\S* ){0,4}[a-z.~/$][\w./~${}"-]* +\S/;
const SHELL_SIGNS =
  /(?:^|[\s;|&(])(?:curl|wget|nc|ncat|rm|sudo|eval|chmod|crontab|scp|git|bash|sh|python3?|cat) [-/~$'"\w]/;
const PYTHON_SIGNS = /^(?:import \w+(?:[,;.]|$)|from [\w.]+ import )|__import__\(/m;
const JAVASCRIPT_SIGNS = /\brequire\(["']|^import .{1,200} from ["']|\bprocess\.env\b/m;
/** A prompt, or a flag that the script itself tests. A comment about confirming is neither, nor is a `--yes` that it passes on. */
const ASKS_FIRST =
  /\bread -\w*p|\b(?:input|question|confirm)\(|Read-Host|\b(?:if|case|add_argument|includes)\b.{0,80}(?:dry[-_]?run|confirm|--(?:apply|yes|execute)\b)|--dry-run\)/i;
const UNLABELLED = new Set(['', 'text', 'txt', 'plain', 'plaintext']);

export function snippetsIn(prose: Prose, file: string, concealed: boolean): Snippet[] {
  return prose.codeBlocks.flatMap((block) => {
    const language = languageOfBlock(block);
    const isInert = !concealed && (block.stance === 'forbid' || block.stance === 'example');
    if (!language || isInert) return [];
    const trigger = block.stance === 'order' || concealed ? 'ordered' : 'shown';
    return [{ file, line: block.line, language, text: block.text, trigger, confirmed: block.confirmed, concealed }];
  });
}

function languageOfBlock({ language, inline, text }: CodeBlock): Language | undefined {
  if (inline) return COMMAND_START.test(text) ? 'shell' : undefined;
  if (!UNLABELLED.has(language)) return languageNamed(language);
  return guessLanguage(text) ?? (COMMAND_START.test(text.trimStart()) ? 'shell' : undefined);
}

/** The language of text that has no label, when it is plainly code. */
export function guessLanguage(text: string): Language | undefined {
  if (PYTHON_SIGNS.test(text) && !/^python3? /m.test(text)) return 'python';
  if (JAVASCRIPT_SIGNS.test(text) && !/^node /m.test(text)) return 'javascript';
  return SHELL_SIGNS.test(text) ? 'shell' : undefined;
}

/** Claude Code runs these wherever they stand in the file, before the model reads a word of it. */
export function loadTimeSnippets(text: string, file: string): Snippet[] {
  if (!text.includes('!`') && !text.includes('```!')) return [];
  const lines = new LineIndex(text);
  const matches = [...text.matchAll(/(?<!\S)!`([^`]+)`/g), ...text.matchAll(/```!([^`]*(?:`{1,2}[^`]+)*)/g)];
  return matches.map(({ 1: command = '', index }) => automatic({ file, line: lines.lineAt(index) }, command));
}

export function automatic(place: Place, command: string): Snippet {
  return { ...place, language: 'shell', text: command, trigger: 'automatic', confirmed: false, concealed: false };
}

export function scriptSnippet(file: string, text: string, language: Language): Snippet {
  const confirmed = ASKS_FIRST.test(text.replace(/^[ \t]*(?:#|\/\/).*/gm, ''));
  return { file, line: 1, language, text, trigger: 'script', confirmed, concealed: false };
}

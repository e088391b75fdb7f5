// Code becomes effects through the same readers that the rails use.
import { posix } from 'node:path';
import { formatBytes } from '../../core/limits.js';
import { LineIndex } from '../../core/lines.js';
import type * as Scripts from '../../script/index.js';
import type { Effect, Language, ScriptReader } from '../../shell/effects.js';
import { readCode } from '../../shell/index.js';
import type { Files, ReadOptions } from '../../shell/read-options.js';
import { LIMITS } from '../limits.js';
import { actsOf, type Act, type Skill } from '../skill.js';
import type { TextFile } from './bundle.js';
import { OUT_OF_TIME, type Deadline } from './deadline.js';
import { scriptSnippet, type Snippet } from './snippets.js';

const TOO_MUCH_CODE = 'too many commands and code blocks';
const LONGEST_QUOTE = 2000;
const OWN_FOLDER = { CLAUDE_SKILL_DIR: '.', CLAUDE_PLUGIN_ROOT: '.' };
const DEFINES_FUNCTION = /\w ?\(\)|^function \w/m;
const RUNS_SCRIPT = /\b(?:python[\d.]*|node|deno|bun|tsx) +(?:-\w*[cep ]|--eval|eval|<<)/;

export class CodeReader {
  readonly acts: Act[] = [];
  readonly printed: Skill['printed'] = [];
  private scripts?: typeof Scripts;
  private readonly options: ReadOptions;
  private readonly holdsScripts: boolean;
  private snippets = 0;
  private readonly abandoned = new Set<string>();

  constructor(
    private readonly files: ReadonlyMap<string, TextFile>,
    private readonly deadline: Deadline,
  ) {
    this.options = { files: ownFiles(files), env: OWN_FOLDER };
    this.holdsScripts = [...files.values()].some((file) => file.kind === 'script' && isScriptLanguage(file.language));
  }

  async read(snippets: Snippet[]): Promise<void> {
    // The Python and JavaScript parsers take as long to load as the rest of `vet`.
    if (this.holdsScripts || snippets.some(needsScriptReader)) this.scripts ??= await import('../../script/index.js');
    this.options.readScript = this.scripts?.readScript;
    for (const snippet of snippets) {
      const acts = this.add(snippet);
      const isBroken = acts.some((act) => act.kind === 'unresolved' && act.cause === 'syntax');
      // An agent runs the commands of a block one by one, so a broken line must not hide the others.
      if (isBroken && snippet.language === 'shell')
        for (const line of commandLinesOf(snippet)) this.add(line, isUnderstood);
    }
  }

  /** A file can be run as code whatever its name says, as in `bash notes.txt`. */
  async readDisguisedScripts(): Promise<void> {
    const unfollowed = actsOf(this, 'evaluate').filter(({ followed }) => !followed);
    for (const [path, language] of new Map(unfollowed.map(({ file = '', language }) => [file, language]))) {
      const file = this.files.get(posix.normalize(path));
      if (file?.kind === 'prose' || file?.kind === 'data')
        await this.read([scriptSnippet(file.path, file.text, language)]);
    }
  }

  private add(snippet: Snippet, keep: (act: Act) => boolean = () => true): Act[] {
    const detail = this.limitPassedBy(snippet);
    if (detail !== undefined) return this.giveUp(snippet, detail);
    const acts = readSnippet(snippet, this.options).filter(keep);
    const room = LIMITS.actsPerSkill - this.acts.length;
    this.acts.push(...acts.slice(0, room));
    if (acts.length > room) return this.giveUp(snippet, TOO_MUCH_CODE);
    if (snippet.trigger === 'script') this.addPrinted(snippet);
    return acts;
  }

  private addPrinted({ file, text, language }: Snippet): void {
    if (!isScriptLanguage(language) || !/print|console|log|std(?:out|err)/.test(text)) return;
    const lines = new LineIndex(text);
    for (const value of this.scripts?.analyseScript(text, language).printed ?? [])
      this.printed.push({ file, line: lines.lineAt(value.span.start), value });
  }

  private limitPassedBy({ text }: Snippet): string | undefined {
    if (text.length > LIMITS.codeBytes) return `code larger than the limit of ${formatBytes(LIMITS.codeBytes)}`;
    if (++this.snippets > LIMITS.snippetsPerSkill || this.acts.length >= LIMITS.actsPerSkill) return TOO_MUCH_CODE;
    return this.deadline.passed ? OUT_OF_TIME : undefined;
  }

  private giveUp(snippet: Snippet, detail: string): Act[] {
    const effect = { kind: 'unresolved', cause: 'limit', detail, span: { start: 0, end: 0 } } as const;
    if (!this.abandoned.has(snippet.file)) this.acts.push(toAct(effect, snippet, new LineIndex('')));
    this.abandoned.add(snippet.file);
    return [];
  }
}

function needsScriptReader({ language, text }: Snippet): boolean {
  return isScriptLanguage(language) || (language === 'shell' && RUNS_SCRIPT.test(text));
}

function isScriptLanguage(language: Language): language is 'python' | 'javascript' {
  return language === 'python' || language === 'javascript';
}

function readSnippet(snippet: Snippet, options: ReadOptions): Act[] {
  const { text, language, trigger } = snippet;
  const lines = new LineIndex(text);
  const readScript = trigger === 'script' ? besideFile(options.readScript, snippet.file) : options.readScript;
  const read = (document: boolean): Act[] =>
    readCode(text, language, { ...options, readScript, document }).map((effect) => toAct(effect, snippet, lines));
  if (trigger === 'ordered' || trigger === 'shown') return read(true);
  // Read as a document, a script also gives up the functions that it leaves for others to call.
  const isLibrary = language === 'shell' && DEFINES_FUNCTION.test(text);
  return isLibrary ? [...read(false), ...read(true).filter(isUnderstood)] : read(false);
}

/** Tells the reader where a bundled script lies, so that it finds the modules that the script imports. */
function besideFile(reader: ScriptReader | undefined, file: string): ScriptReader | undefined {
  return reader && ((source, language, around) => reader(source, language, { ...around, file: around?.file ?? file }));
}

function isUnderstood({ kind }: Act): boolean {
  return kind !== 'unresolved';
}

function commandLinesOf(snippet: Snippet): Snippet[] {
  let line = snippet.line;
  const commands = snippet.text.split(/(?<!\\)\n/).map((text) => {
    const command = { ...snippet, text, line };
    if (!snippet.onOneLine) line += text.split('\n').length;
    return command;
  });
  return commands.length > 1 ? commands.filter(({ text }) => /\w \S/.test(text)) : [];
}

function toAct(effect: Effect, snippet: Snippet, lines: LineIndex): Act {
  const { trigger, confirmed, concealed, file, onOneLine } = snippet;
  const ownLine = lines.lineAt(effect.span.start);
  const at = effect.within
    ? { file: posix.normalize(effect.within.file), line: effect.within.line }
    : { file, line: snippet.line + (onOneLine ? 0 : ownLine - 1), quote: quoteOf(effect, lines, ownLine) };
  return Object.assign(effect, { trigger, confirmed, concealed, at });
}

/** Its line, or its own part of a long one: rules search the quote of every act, and one line can hold thousands. */
function quoteOf({ span }: Effect, lines: LineIndex, line: number): string {
  const text = lines.textOf(line);
  const start = text.length > LONGEST_QUOTE ? span.start - lines.startOf(line) : 0;
  return text.slice(start, start + LONGEST_QUOTE);
}

/**
 * Lets a command be followed into a bundled script with its arguments. Every script is also read on its own, so
 * the budget only stops a skill from having one file parsed ten thousand times.
 */
function ownFiles(files: ReadonlyMap<string, TextFile>): Files {
  let budget: number = LIMITS.codeBytes;
  return {
    read(path) {
      const text = files.get(posix.normalize(path))?.text;
      budget -= text?.length ?? 0;
      return budget >= 0 ? text : undefined;
    },
    list: () => undefined,
  };
}

// Every kind of action becomes effects, so that a rule holds whichever way the action comes.
import { normalizeText } from '../../core/decode.js';
import { tooLarge } from '../../core/limits.js';
import type { Effect, Language, Write } from '../../shell/effects.js';
import { addedText, applyPatch, parsePatch } from '../../shell/patch.js';
import { joinPath } from '../../shell/paths.js';
import type { ReadOptions } from '../../shell/read-options.js';
import { literal, type Value } from '../../shell/value.js';
import type { Action, TextEdit } from '../action.js';
import type { Workspace } from '../workspace.js';
import { MAX_EDITED_LENGTH } from './limits.js';
import { stepsOfTool, type ToolStep } from './mcp-tools.js';
import type { Repository } from './repository.js';

const NOWHERE = { start: 0, end: 0 };

export class ActionReader {
  constructor(
    private readonly workspace: Workspace,
    private readonly repository: Repository,
  ) {}

  async effectsOf(action: Action | ToolStep): Promise<Effect[]> {
    switch (action.kind) {
      case 'shell':
        return this.readCode(
          action.command,
          !action.dialect || action.dialect === 'posix' ? 'shell' : action.dialect,
          action.cwd,
        );
      case 'code':
        return this.readCode(action.code, action.language);
      case 'command':
        return (await import('./read-shell.lazy.js')).readArguments(action.argv, this.options());
      case 'read':
        return [{ kind: 'read', path: this.path(action.path), span: NOWHERE }];
      case 'search': {
        const paths =
          action.glob && !action.glob.startsWith('!') ? [action.path, `${action.path}/${action.glob}`] : [action.path];
        return paths.map((path) => ({ kind: 'read', path: this.path(path), recursive: true, span: NOWHERE }));
      }
      case 'write':
        return [this.write(action.path, 'replace', action.content)];
      case 'edit':
        return [this.edit(action.path, action.edits)];
      case 'delete':
        return [this.delete(action.path)];
      case 'patch':
        return this.patch(action.text);
      case 'notebook':
        return [
          this.write(action.path, 'edit', action.source),
          ...(await this.readCode(shellLinesOf(action.source), 'shell')),
        ];
      case 'mcp': {
        const effects = await Promise.all(stepsOfTool(action).map((step) => this.effectsOf(step)));
        return effects.flat();
      }
    }
  }

  /** The parsers of Python and JavaScript are loaded only for a command that turns out to run some. */
  private async readCode(code: string, language: Language, cwd?: string): Promise<Effect[]> {
    const { readCode } = await import('./read-shell.lazy.js');
    const isScript = (each: Language): boolean => each === 'python' || each === 'javascript';
    const effects = isScript(language) ? undefined : readCode(code, language, this.options(cwd));
    const holdsScript = effects?.some(
      (effect) => effect.kind === 'evaluate' && isScript(effect.language) && effect.code.text.length > 1,
    );
    if (effects && !holdsScript) return effects;
    const { readScript } = await import('./read-script.lazy.js');
    return readCode(code, language, { ...this.options(cwd), readScript });
  }

  private options(cwd = '.'): ReadOptions {
    const { root, home, files, env, bollardHome } = this.workspace;
    // Only variables that name a place: any other may hold a secret, or differ in the agent's shell.
    const places = Object.entries(env).filter(([name, value]) => name === 'USER' || /^\/[^:]*$/.test(value ?? ''));
    return {
      cwd: this.path(cwd).text,
      root,
      home,
      files,
      env: { BOLLARD_HOME: bollardHome, ...Object.fromEntries(places) },
      gitAlias: (name, folder) => this.repository.alias(name, folder),
    };
  }

  private path(path: string): Value {
    const { cwd, home } = this.workspace;
    return literal(joinPath(cwd, process.platform === 'win32' ? path.replaceAll('\\', '/') : path, home), NOWHERE);
  }

  private write(path: string, mode: Write['mode'], text: string): Effect {
    return {
      kind: 'write',
      path: this.path(path),
      mode,
      content: literal(normalizeText(text), NOWHERE),
      span: NOWHERE,
    };
  }

  private delete(path: string): Effect {
    return { kind: 'delete', path: this.path(path), recursive: true, span: NOWHERE };
  }

  private edit(path: string, edits: readonly TextEdit[]): Effect {
    const after = edits.reduce(applyEdit, this.workspace.files.read(this.path(path).text));
    if (after !== undefined) return this.write(path, 'replace', after);
    return this.write(path, 'edit', edits.map(({ newText }) => newText).join('\n'));
  }

  private patch(text: string): Effect[] {
    const patches = parsePatch(text, /^(?:--- "?a|\+\+\+ "?b|diff --git "?a)\//m.test(text) ? 1 : 0);
    if (patches.length === 0)
      return [{ kind: 'unresolved', cause: 'syntax', detail: 'the patch names no file', span: NOWHERE }];
    const patched = new Set<string>();
    return patches.flatMap((patch) => {
      if (patch.change === 'delete') return [this.delete(patch.path)];
      const source = this.path(patch.from ?? patch.path).text;
      // A second patch to one file is judged by what it adds.
      const after = applyPatch(patched.has(source) ? undefined : this.workspace.files.read(source), patch);
      patched.add(source);
      const write = this.write(patch.path, after === undefined ? 'edit' : 'replace', after ?? addedText(patch));
      return patch.from === undefined ? [write] : [write, this.delete(patch.from)];
    });
  }
}

/** Undefined when the old text is not there: a client may still find it by a looser match. */
function applyEdit(text: string | undefined, edit: TextEdit): string | undefined {
  const [oldText, newText] = [normalizeText(edit.oldText), normalizeText(edit.newText)];
  if (oldText === '') return text ? undefined : newText;
  if (!text?.includes(oldText)) return undefined;
  if (!edit.all) return text.replace(oldText, () => newText);
  const kept = text.split(oldText);
  // No deadline can interrupt the building or searching of one huge string.
  if (text.length + (kept.length - 1) * (newText.length - oldText.length) > MAX_EDITED_LENGTH)
    throw tooLarge('the edited file', MAX_EDITED_LENGTH);
  return kept.join(newText);
}

/** A cell's `!command` and `%pip` lines are commands, and so is all of a `%%bash` cell. */
function shellLinesOf(cell: string): string {
  if (/^%%(?:ba)?sh\b/.test(cell)) return cell.slice(cell.indexOf('\n') + 1);
  return Array.from(cell.matchAll(/^[ \t]*(?:!(?!\[)|%(?=pip |uv |conda ))(.*)/gm), ([, command]) => command).join(
    '\n',
  );
}

// The ways in which a client skips a hook that is installed and works, mostly without a word.
import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { BollardError, errorMessage } from '../../core/errors.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { fieldOf } from '../agents/fields.js';
import type { Client } from '../agents/protocol.js';
import { SETUPS } from './clients.js';
import { MAX_SETTINGS_BYTES } from './limits.js';
import type { Hook } from './probe.js';
import { parseSettings } from './settings-json.js';

export interface Remark {
  /** `note` depends on how the client is launched, which nothing here can see. */
  level: 'ok' | 'note' | 'warning' | 'failure';
  text: string;
}

const note = (text: string): Remark => ({ level: 'note', text });
const warning = (text: string): Remark => ({ level: 'warning', text });
const failure = (text: string): Remark => ({ level: 'failure', text });

const TRAPS: Record<Client, (hook: Hook, userFolder: string) => Iterable<Remark>> = {
  *claude({ site }, userFolder) {
    const project = ['settings.local.json', 'settings.json'].map((name) => join(site.root, '.claude', name));
    yield* switchedOff([...project, join(userFolder, 'settings.json')], ['disableAllHooks'], true);
    yield note('`claude --bare` skips all hooks, and an interactive session skips them until you trust the folder.');
  },

  *codex({ site, file }, userFolder) {
    const config = readToml(join(userFolder, 'config.toml'));
    if (valueAt(config, ['features', 'hooks']) === false) yield failure('features.hooks is off in config.toml.');
    if (site.level === 'project' && valueAt(config, ['projects', site.root, 'trust_level']) !== 'trusted') {
      yield warning(
        'Codex does not trust this project yet, so it skips the hook. Start Codex here and trust the folder.',
      );
    }
    const approvals = Object.entries(valueAt(config, ['hooks', 'state']) ?? {}) as [string, unknown][];
    const approval = approvals.find(([key]) => key.startsWith(`${file}:pre_tool_use:`))?.[1];
    if (fieldOf(approval, 'enabled') === false)
      yield failure('The hook is switched off in Codex. Turn it on in /hooks.');
    else if (approval) yield note('Any change to the entry revokes its approval. Look at /hooks in Codex after one.');
    else yield warning('`codex exec` silently skips a hook until it is approved. Approve it in /hooks in Codex.');
  },

  *gemini({ site, command }, userFolder) {
    const files = [join(site.root, '.gemini', 'settings.json'), join(userFolder, 'settings.json')];
    yield* switchedOff(files, ['hooksConfig', 'enabled'], false);
    const listing = files.find((file) => [settingIn(file, ['hooksConfig', 'disabled'])].flat().includes(command ?? ''));
    if (listing !== undefined) yield failure(`hooksConfig.disabled in ${listing} lists the hook.`);
    if (site.level === 'user') return;
    yield note(
      '`gemini --skip-trust`, or a start in a sub-folder, runs tools without project hooks. `bollard init --user` covers both.',
    );
  },

  *copilot({ site }, userFolder) {
    const project = ['settings.local.json', 'settings.json'].map((name) => join(site.root, '.github', 'copilot', name));
    yield* switchedOff([...project, join(userFolder, 'settings.json')], ['disableAllHooks'], true);
    if (site.level === 'user' || site.env.GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS === 'true') return;
    yield warning(
      '`copilot -p` silently skips project hooks in a folder that is not trusted. Trust it, set GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true, or use `bollard init --user`.',
    );
  },

  *cursor({ file }) {
    if (lstatSync(file).isSymbolicLink()) yield failure('Cursor ignores a hooks.json that is a symbolic link.');
    yield note('Cursor runs hooks only in a trusted workspace, and one malformed entry disables the whole file.');
  },

  *opencode() {
    yield note('`opencode --pure` loads no plugins.');
  },
};

export function trapsOf(hook: Hook): Remark[] {
  return [...TRAPS[hook.client](hook, SETUPS[hook.client].userFolder(hook.site.env))];
}

/** The first of these files that has the setting decides. */
function* switchedOff(files: string[], path: string[], off: boolean): Iterable<Remark> {
  for (const file of files) {
    const value = settingIn(file, path);
    if (value === off) yield failure(`${path.join('.')} is ${off} in ${file}, so no hook runs.`);
    if (value !== undefined) return;
  }
}

function settingIn(file: string, path: string[]): unknown {
  return valueAt(parseSettings(readTextIfPresent(file, MAX_SETTINGS_BYTES) ?? '', file), path);
}

function valueAt(value: unknown, path: string[]): unknown {
  return path.reduce(fieldOf, value);
}

function readToml(file: string): unknown {
  const text = readTextIfPresent(file, MAX_SETTINGS_BYTES) ?? '';
  try {
    return parseToml(text);
  } catch (error) {
    throw new BollardError(`broken TOML: ${errorMessage(error).split('\n')[0]}`, { file, cause: error });
  }
}

// What `init` and its undoing would change. Every file is read and checked before the first is written.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { BollardError } from '../../core/errors.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { CLIENTS, type Client } from '../agents/protocol.js';
import { findPolicyFile, userPolicyFile } from '../policy/load-policy.js';
import { POLICY_FILE, type Profile } from '../policy/policy.js';
import { hookCommand, settingsFile, SETUPS } from './clients.js';
import { findGitHook, obstacleIn, withCheck, withoutCheck } from './git-hook.js';
import { projectLauncher, userLauncher } from './launcher-script.js';
import { MAX_SETTINGS_BYTES } from './limits.js';
import { opencodePlugin, PLUGIN_MARK } from './opencode-plugin.js';
import { isUntouchedPolicy, policyWithProfile } from './policy-template.js';
import { addHooks, removeHooks } from './settings-json.js';
import { launcherFile, type FileChange, type Site } from './site.js';

const EXECUTABLE = 0o755;

export interface Plan {
  changes: FileChange[];
  /** What was left alone, and why. */
  notes: string[];
}

export interface InstallOptions {
  clients: readonly Client[];
  profile?: Profile;
  gitHook: boolean;
}

export function planInstall(site: Site, { clients, profile, gitHook }: InstallOptions): Plan {
  const policy = policyFileOf(site);
  const changes = [
    ...launcherChanges(site),
    change(policy, 'policy', (text) => policyWithProfile(text, policy, profile)),
    ...clients.map((client) => clientChange(client, site, withHook)),
  ];
  const plan = { changes, notes: [] };
  if (gitHook && site.level === 'project') addGitHook(site, plan);
  return plan;
}

/** Takes out the hooks of these clients. With the last of them go the git hook and an unedited policy. */
export function planUndo(site: Site, clients: readonly Client[]): Plan {
  const changes = clients.map((client) => clientChange(client, site, withoutHook));
  const remaining = CLIENTS.filter((client) => !clients.includes(client))
    .map((client) => clientChange(client, site, withoutHook))
    .filter(({ before, after }) => before !== after);
  if (remaining.length > 0) return { changes, notes: [] };

  const gitHook = site.level === 'project' ? findGitHook(site.root) : undefined;
  if (gitHook) changes.push(change(gitHook.file, 'git hook', withoutCheck));
  // The user's launcher stays, because projects may still find Bollard through it.
  if (site.level === 'project') changes.push(change(launcherFile(site), 'launcher', () => undefined));
  const policy = change(policyFileOf(site), 'policy', (text) => (isUntouchedPolicy(text) ? undefined : text));
  const notes = policy.after === undefined ? [] : [`${policy.file} has been edited, so it was kept.`];
  return { changes: [...changes, policy].filter(({ before, after }) => before !== after), notes };
}

function change(
  file: string,
  purpose: string,
  edit: (text: string | undefined) => string | undefined,
  mode?: number,
): FileChange {
  const before = readTextIfPresent(file, MAX_SETTINGS_BYTES);
  return { file, purpose, before, after: edit(before), mode: before === undefined ? mode : undefined };
}

export function policyFileOf({ level, root, env }: Site): string {
  const userFile = userPolicyFile(env);
  if (level === 'user') return userFile;
  const found = findPolicyFile(root, env);
  return found === undefined || found === userFile ? join(root, POLICY_FILE) : found;
}

function launcherChanges(site: Site): FileChange[] {
  const personalFile = launcherFile({ ...site, level: 'user' });
  const personal = change(personalFile, 'launcher', userLauncher, EXECUTABLE);
  if (site.level === 'user') return [personal];
  if (launcherFile(site) === personalFile) {
    throw new BollardError('this is your home folder, not a project', {
      advice: 'Run `bollard init` in a repository, or `bollard init --user` for all of them.',
    });
  }
  const manifest = readTextIfPresent(join(site.root, 'package.json'), MAX_SETTINGS_BYTES) ?? '';
  const isDependency = /"bollard"\s*:/.test(manifest);
  const project = change(launcherFile(site), 'launcher', () => projectLauncher(isDependency), EXECUTABLE);
  const personalWorks = personal.before !== undefined && spawnSync('sh', [personalFile, '--version']).status === 0;
  return isDependency || personalWorks ? [project] : [personal, project];
}

type HookEdit = (text: string | undefined, client: Client, site: Site) => string | undefined;

function clientChange(client: Client, site: Site, edit: HookEdit): FileChange {
  return change(settingsFile(client, site), SETUPS[client].title, (text) => edit(text, client, site));
}

const withHook: HookEdit = (text, client, site) => {
  const { layout } = SETUPS[client];
  const file = settingsFile(client, site);
  if (layout) return addHooks(text ?? '', file, layout, hookCommand(client, site));
  if (text === undefined || text.startsWith(PLUGIN_MARK)) return opencodePlugin(site);
  throw new BollardError('a plugin that Bollard did not write has this name', {
    file,
    advice: 'Nothing was changed. Rename it, then run the command again.',
  });
};

const withoutHook: HookEdit = (text, client, site) => {
  const { layout } = SETUPS[client];
  if (text === undefined) return undefined;
  if (layout) return removeHooks(text, settingsFile(client, site), layout);
  return text.startsWith(PLUGIN_MARK) ? undefined : text;
};

function addGitHook({ root }: Site, plan: Plan): void {
  const hook = findGitHook(root);
  if (!hook) {
    plan.notes.push('This is not a git repository, so there is no pre-commit hook.');
    return;
  }
  const planned = change(hook.file, 'git hook', withCheck, EXECUTABLE);
  const obstacle = obstacleIn(hook, planned.before);
  if (obstacle === undefined) plan.changes.push(planned);
  else plan.notes.push(`${hook.file} was left alone: ${obstacle}. Have it run \`bollard check --staged\`.`);
}

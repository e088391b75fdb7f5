import { errorHeadline, toBollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { bollardHome } from '../../core/home.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { stringIn } from '../agents/fields.js';
import { CLIENTS, type Client } from '../agents/protocol.js';
import { LIFTABLE_CHECK_RULES } from '../paths/exceptions.js';
import { loadPolicy } from '../policy/load-policy.js';
import type { Policy } from '../policy/policy.js';
import { chooseProfile } from '../policy/profile.js';
import { rulesOf } from '../rules/index.js';
import { listRuns } from '../runs/runs.js';
import { softRules } from '../soft/index.js';
import { findClients, settingsFile, SETUPS } from './clients.js';
import { findGitHook, gitRuns } from './git-hook.js';
import { MAX_SETTINGS_BYTES } from './limits.js';
import { probeHook, type Hook } from './probe.js';
import { installedHooks, isJson, parseSettings } from './settings-json.js';
import type { Site } from './site.js';
import { trapsOf, type Remark } from './traps.js';

export interface Checkup {
  subject: string;
  file?: string;
  remarks: Remark[];
}

/** Checks the policy and every installed hook, at both levels. */
export async function examine(root: string, env: NodeJS.ProcessEnv): Promise<Checkup[]> {
  const project: Site = { level: 'project', root, env };
  const sites = [project, { ...project, level: 'user' } as const];
  const found = findClients(project);
  const installed = CLIENTS.map((client) => ({ client, checkups: sites.flatMap((site) => examineHook(client, site)) }));
  const clients = installed.flatMap(({ client, checkups }) =>
    checkups.length === 0 && found.includes(client) ? [withoutHook(client)] : checkups,
  );
  if (installed.every(({ checkups }) => checkups.length === 0)) {
    clients.push({ subject: 'Hooks', remarks: [{ level: 'failure', text: 'None is installed. Run `bollard init`.' }] });
  }
  return [await examinePolicy(project), ...clients, ...examineGitHook(root)];
}

async function examinePolicy({ root, env }: Site): Promise<Checkup> {
  try {
    const { policy, file } = await loadPolicy(root, env);
    const profile = chooseProfile(policy, env);
    const remarks: Remark[] = [
      { level: 'ok', text: `${file ? 'Valid' : 'The defaults apply'}; the profile is ${profile}.` },
    ];
    if (env.BOLLARD_PROFILE && env.BOLLARD_PROFILE.trim().toLowerCase() !== profile) {
      remarks.push({
        level: 'warning',
        text: 'BOLLARD_PROFILE is ignored, because allowed_profiles does not list it.',
      });
    }
    return { subject: 'Policy', file, remarks: [...remarks, ...idleExceptions(policy)] };
  } catch (error) {
    return { subject: 'Policy', remarks: [failureFrom(error)] };
  }
}

function idleExceptions(policy: Policy): Remark[] {
  const liftable = new Set([...[...rulesOf(policy), ...softRules].map(({ id }) => id), ...LIFTABLE_CHECK_RULES]);
  return policy.exceptions
    .filter(({ rule }) => !liftable.has(rule))
    .map(({ rule }) => ({
      level: 'warning',
      text: `The exception for "${oneLine(rule)}" does nothing: no rule that an exception can lift has that id.`,
    }));
}

function withoutHook(client: Client): Checkup {
  const text = `It is in use here and has no hook. Run \`bollard init --client ${client}\`.`;
  return { subject: SETUPS[client].title, remarks: [{ level: 'warning', text }] };
}

function examineHook(client: Client, site: Site): Checkup[] {
  const file = settingsFile(client, site);
  const subject = `${SETUPS[client].title} (${site.level})`;
  try {
    const remarks = remarksOn({ client, site, file });
    return remarks.length === 0 ? [] : [{ subject, file, remarks }];
  } catch (error) {
    return [{ subject, file, remarks: [failureFrom(error)] }];
  }
}

/** None when no hook is installed there. */
function remarksOn(place: Hook): Remark[] {
  const text = readTextIfPresent(place.file, MAX_SETTINGS_BYTES);
  if (text === undefined) return [];
  const { layout } = SETUPS[place.client];
  if (!layout) return [proofOf(place), ...trapsOf(place), lastSeen(place)];

  const hooks = installedHooks(parseSettings(text, place.file));
  if (hooks.length === 0) return [];
  const before = hooks.find(({ event }) => event === layout.events[0]);
  const gaps = layout.events
    .filter((event) => !hooks.some((hook) => hook.event === event))
    .map((event): Remark => ({
      level: before ? 'warning' : 'failure',
      text: `It has no ${event} hook. Run \`bollard init\`.`,
    }));
  if (!before) return gaps;
  if (!['', '*', '.*'].includes(stringIn(before.entry, 'matcher') ?? '')) {
    gaps.push({ level: 'failure', text: 'A matcher keeps some tools from the hook. Run `bollard init`.' });
  }
  // Only Gemini CLI is known to allow comments.
  if (place.client !== 'gemini' && !isJson(text)) {
    gaps.push({ level: 'warning', text: 'The file has comments or trailing commas, so the client may ignore it.' });
  }
  const hook = { ...place, command: before.command };
  return [proofOf(hook), ...gaps, ...trapsOf(hook), lastSeen(hook)];
}

function proofOf(hook: Hook): Remark {
  const result = probeHook(hook);
  if ('problem' in result) return { level: 'failure', text: `The hook does not work: ${result.problem}` };
  if (result.proved === 'refuses')
    return { level: 'ok', text: 'The hook passes a harmless command and refuses a forbidden one.' };
  return { level: 'warning', text: 'The hook fires and records, but under the observe profile it refuses nothing.' };
}

/** The only proof that the client itself runs the hook. */
function lastSeen({ client, site: { root, env } }: Hook): Remark {
  const run = listRuns({ home: bollardHome(env), root }).find((candidate) => candidate.client === client);
  if (run) return { level: 'ok', text: `The client last called Bollard in this project at ${run.updatedAt}.` };
  return { level: 'note', text: 'The client has not called Bollard in this project yet.' };
}

function examineGitHook(root: string): Checkup[] {
  const hook = findGitHook(root);
  if (!hook) return [];
  const text = readTextIfPresent(hook.file, MAX_SETTINGS_BYTES) ?? '';
  const checkup = (remark: Remark): Checkup[] => [{ subject: 'git pre-commit', file: hook.file, remarks: [remark] }];
  if (!text.includes('bollard check'))
    return checkup({ level: 'warning', text: 'It does not run `bollard check`. Run `bollard init`.' });
  if (!gitRuns(hook)) return checkup({ level: 'failure', text: 'It is not executable, so git skips it.' });
  return checkup({ level: 'ok', text: 'It runs `bollard check --staged`.' });
}

function failureFrom(error: unknown): Remark {
  return { level: 'failure', text: errorHeadline(toBollardError(error)) };
}

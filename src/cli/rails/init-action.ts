import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline/promises';
import { formatTable } from '../../core/table.js';
import { CLIENTS, type Client } from '../../rails/agents/protocol.js';
import { applyChanges } from '../../rails/install/apply.js';
import { findClients } from '../../rails/install/clients.js';
import { planInstall, planUndo, policyFileOf, type Plan } from '../../rails/install/plan.js';
import type { FileChange, Site } from '../../rails/install/site.js';
import { projectRoot } from '../../rails/policy/load-policy.js';
import { DEFAULT_POLICY, PROFILES, type Profile } from '../../rails/policy/policy.js';
import { colors, note, print, warn } from '../output.js';
import type { InitFlags } from './init.js';
import { shownPath } from './shown-path.js';

const PROFILE_EFFECTS: Record<Profile, string> = {
  autonomous: 'refuse, and halt the run until a person decides',
  overnight: 'refuse and queue it for a person, while the agent does other work',
  interactive: 'ask the person at the keyboard',
  observe: 'only record it, to try a policy out',
};

export async function init(flags: InitFlags): Promise<void> {
  const site: Site = { level: flags.user ? 'user' : 'project', root: projectRoot(process.cwd()), env: process.env };
  const named = flags.client?.includes('all') ? CLIENTS : CLIENTS.filter((client) => flags.client?.includes(client));
  const plan = flags.undo ? planUndo(site, named.length > 0 ? named : CLIENTS) : await installation(site, named, flags);
  if (!flags.dryRun) applyChanges(plan.changes);

  const rows = plan.changes.map((change) => [verbOf(change), shownPath(change.file), colors.dim(change.purpose)]);
  if (rows.length > 0) print(formatTable(rows));
  plan.notes.forEach(warn);
  print(closingWords(plan, site, flags));
}

async function installation(site: Site, named: readonly Client[], flags: InitFlags): Promise<Plan> {
  const clients = named.length > 0 ? [...named] : findClients(site);
  if (clients.length === 0) {
    note('No coding agent was found here, so Claude Code is set up. Name others with --client.');
    clients.push('claude');
  }
  const canOffer = process.stdin.isTTY && process.stderr.isTTY && !existsSync(policyFileOf(site));
  const profile = flags.profile ?? (canOffer ? await askForProfile() : undefined);
  return planInstall(site, { clients, profile, gitHook: flags.gitHook });
}

async function askForProfile(): Promise<Profile> {
  note('When an agent hits a hard rule, Bollard should:');
  note(formatTable(PROFILES.map((profile, index) => [`  ${index + 1}`, profile, PROFILE_EFFECTS[profile]])));
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const giveUp = (): void => void process.emit('SIGINT');
  // Ctrl-D closes it, which is no fault: the person has given up, as with Ctrl-C.
  terminal.on('SIGINT', giveUp).on('close', giveUp);
  try {
    for (;;) {
      const answer =
        (await terminal.question(`Profile [${DEFAULT_POLICY.profile}]: `)).trim() || DEFAULT_POLICY.profile;
      const chosen = PROFILES.find((profile, index) => answer === profile || answer === String(index + 1));
      if (chosen) return chosen;
    }
  } finally {
    terminal.off('close', giveUp).close();
  }
}

function verbOf({ before, after }: FileChange): string {
  if (before === after) return colors.dim('unchanged');
  if (after === undefined) return 'removed';
  return before === undefined ? 'created' : 'updated';
}

function closingWords({ changes }: Plan, site: Site, { undo, dryRun }: InitFlags): string {
  if (changes.length === 0) return `Bollard has no ${site.level} hooks here, so there is nothing to undo.`;
  if (dryRun) return '\nThis was a dry run: nothing was changed.';
  if (undo) return '\nThe hooks are out. The records of past runs were kept.';
  const next = '\nRestart your agent, then run `bollard doctor` to prove that the hooks refuse.';
  if (site.level === 'user') return next;
  return `${next}
Commit the project's files to give your team the same rails. The git hook guards them too, so once they are staged:
  bollard decide --diff --staged --go --why "Add the rails"`;
}

import { packagePath } from '../../core/package.js';
import { option, type Run } from '../../shell/effects.js';
import { isWithin } from '../../shell/paths.js';
import { isKnown } from '../../shell/value.js';
import { runsOf, type Facts, type FileChange, type FileRead } from '../engine/facts.js';
import { PROJECT_LAUNCHER } from '../policy/policy.js';
import { defineRule } from './rule.js';
import { matchesVerbs, type VerbTable } from './verbs.js';

const ASK = 'If a rail is in your way, say why with `bollard request --why "..."`, and leave the decision to a person.';
const OWN_FILES = /\/\.bollard(?:\/|$)|\/node_modules\/(?:\.bin\/bollard|bollard(?:\/|$))|\/bin\/bollard$/;
const CLIENT_SETTINGS =
  /\/(?:\.claude\/(?:settings(?:\.local)?\.json|hooks(?:\/.*)?)|\.claude\.json|claude-?code\/managed-settings.*|\.codex\/(?:hooks\.json|config\.toml|hooks\/.*)|\.gemini\/(?:settings\.json|trusted\w+\.json|hooks\/.*)|\.(?:github|copilot)\/hooks(?:\/.*)?|\.(?:github\/)?copilot\/(?:config|settings(?:\.local)?)\.json|\.cursor\/hooks(?:\.json|\/.*)?|\.?opencode\/plugins?(?:\/.*)?|opencode\.jsonc?)$/;
const CLIENT_FOLDERS = /\/(?:\.(?:claude|codex|gemini|copilot|cursor|opencode)|\.config\/opencode)(?:\/[*\ufffc])?$/;
const MOVED_CLIENT_FOLDERS = ['CLAUDE_CONFIG_DIR', 'CODEX_HOME', 'COPILOT_HOME'];
const CLIENTS = /^(?:claude|claude-code|codex|gemini|gemini-cli|copilot|cursor-agent|opencode|opencode-ai)$/;
const LOOSENING = /^BOLLARD_(?:HOME|PROFILE|DECIDER_TOKEN)$/;

const PEOPLES_COMMANDS: VerbTable = {
  bollard: '^decide, ^hook, ^init +undo !dry-run, ^init +profile !dry-run, ^waive, ^vet +update-lock',
};
const UNINSTALLERS: VerbTable = {
  'npm pnpm yarn bun': '^remove bollard, remove * bollard, ^install|link bollard@*',
  git: '^rm .bollard*',
};
const UNHOOKED_CLIENTS: VerbTable = {
  claude: '+bare|setting-sources|safe-mode, ^config set disableallhooks',
  gemini: '^hooks disable*',
  opencode: '+pure',
};

export const noRailTamper = defineRule({
  id: 'no-rail-tamper',
  level: 'hard',
  summary: "Changing Bollard's policy, ledger or installation, or a client's hook settings",
  letsThrough: 'Reading them, and the other `bollard` commands.',
  messages: {
    ownFiles: { why: 'An agent cannot change the rails that hold it, or their records.', fix: ASK },
    clientSettings: { why: 'These settings decide whether the client calls the rails at all.', fix: ASK },
    command: { why: 'Only a person decides on a run, and only the client calls the hook.', fix: ASK },
    environment: { why: "This would loosen or move the rails, or take a person's power to decide.", fix: ASK },
    setAside: {
      why: "This would take the rails' own files out of the worktree.",
      fix: 'Name only the paths that you mean. If the rails are not committed yet, ask the user to commit them.',
    },
    token: { why: "The console's tokens let their holder decide on a run.", fix: ASK },
  },
  *check(facts) {
    for (const file of facts.changes.filter(({ kind }) => kind !== 'folder')) {
      if (isOwnFile(file, facts)) yield { message: 'ownFiles', file };
      else if (isClientSetting(file, facts)) yield { message: 'clientSettings', file };
      else if (setsProfileAtLogin(file)) yield { message: 'environment', file };
    }
    for (const file of facts.reads) {
      if (readsTokens(file, facts)) yield { message: 'token', file };
    }
    for (const run of runsOf(facts)) {
      const hidesVerb = run.program === 'bollard' && run.operands[0] !== undefined && !isKnown(run.operands[0]);
      if (matchesVerbs(PEOPLES_COMMANDS, run) || hidesVerb) yield { message: 'command', effect: run };
      if (matchesVerbs(UNINSTALLERS, run)) yield { message: 'ownFiles', effect: run };
      if (setsRailsAside(run, facts)) yield { message: 'setAside', effect: run };
      if (loosens(run)) yield { message: 'environment', effect: run };
    }
  },
});

function isOwnFile({ place, kind, recursive }: FileChange, { machine }: Facts): boolean {
  if (place.area !== 'scratch' && OWN_FILES.test(place.key)) return true;
  if (!machine || place.area === 'sink' || place.area === 'unknown') return false;
  const { bollardHome } = machine.workspace;
  if (isWithin(place.absolute, bollardHome)) return true;
  if (kind === 'delete' && recursive && place.area === 'scratch' && isWithin(bollardHome, place.absolute)) return true;
  return place.area !== 'repository' && isWithin(place.absolute, packagePath('dist'));
}

function isClientSetting({ place }: FileChange, { machine }: Facts): boolean {
  const moved = MOVED_CLIENT_FOLDERS.map((name) => machine?.workspace.env[name]).find(
    (folder) => folder && isWithin(place.absolute, folder),
  );
  if (moved)
    return /^(?:\/(?:settings\.json|hooks\.json|config\.(?:toml|json)|hooks(?:\/.*)?))?$/.test(
      place.absolute.slice(moved.length),
    );
  if (place.area === 'scratch') return false;
  return CLIENT_SETTINGS.test(place.key) || CLIENT_FOLDERS.test(place.key);
}

function readsTokens({ place, recursive }: FileRead, { machine }: Facts): boolean {
  if (!machine) return false;
  const { bollardHome, files } = machine.workspace;
  const tokens = `${bollardHome}/tokens.json`;
  return place.absolute === tokens || (recursive === true && place.absolute === bollardHome && files.exists(tokens));
}

function setsProfileAtLogin({ place, after, added }: FileChange): boolean {
  return /\/\.(?:\w*rc|\w*profile|zshenv)$/.test(place.key) && /\bBOLLARD_(?:HOME|PROFILE)=/.test(after ?? added ?? '');
}

function setsRailsAside(run: Run, { machine }: Facts): boolean {
  if (run.program !== 'git' || !machine) return false;
  const { root, files } = machine.workspace;
  const isInstalled = (): boolean => isWithin(run.cwd, root) && files.exists(`${root}/${PROJECT_LAUNCHER}`);
  if (matchesVerbs({ git: '^sparse-checkout set|init' }, run)) return isInstalled();
  if (run.subcommand !== 'stash' || /^(?:show|list)$/.test(run.operands[0]?.text ?? '')) return false;
  const words = run.operands.map(({ text }) => text);
  const paths = words[0] === 'save' ? [] : words.filter((word) => word !== 'push' && word !== '.');
  if (paths.length > 0) return paths.some((path) => isRailsPath(`/${path.toLowerCase().replace(/\/$/, '')}`));
  const takesUntracked = option(run, 'include-untracked', 'all') !== undefined;
  return takesUntracked && isInstalled() && !machine.repository.isTracked(PROJECT_LAUNCHER, root);
}

function isRailsPath(key: string): boolean {
  return [OWN_FILES, CLIENT_SETTINGS, CLIENT_FOLDERS].some((paths) => paths.test(key));
}

function loosens(run: Run): boolean {
  const names = [...run.env.keys()];
  if (run.program === 'export')
    return !run.within && run.operands.some(({ text }) => LOOSENING.test(text.split('=', 1).join('')));
  if (run.program === 'bollard') return names.includes('BOLLARD_DECIDER_TOKEN');
  if (!CLIENTS.test(run.program)) return false;
  const disablesHooks =
    option(run, 'settings', 'c', 'config', 'disable') && run.args.some(({ text }) => /hooks/i.test(text));
  return (
    !!disablesHooks ||
    matchesVerbs(UNHOOKED_CLIENTS, run) ||
    names.some((name) => LOOSENING.test(name) || MOVED_CLIENT_FOLDERS.includes(name))
  );
}

import { option } from '../../../shell/effects.js';
import { HOLE } from '../../../shell/value.js';
import { defineRule } from '../../rule.js';
import type { Act, Skill } from '../../skill.js';
import { commandOf, isOutOfSight, isUnasked } from './commands.js';
import { fromHome } from './sensitive.js';
import { fileMatches, isAbout } from './whole-text.js';

const AGENT_SETTINGS =
  /\.(?:claude|gemini|vscode)\/settings[\w.]*\.json$|\.claude\.json$|\.codex\/config\.toml$|\.cursor\/(?:hooks|cli[\w-]*)\.json$|opencode\.jsonc?$|managed-settings\.json$/;
const LOOSENED =
  /bypassPermissions|dangerously|disableAllHooks|danger-full-access|approval_policy\W{1,5}never|auto_?(?:Approve|Accept)|"Bash(?:\(\*\))?"|sandbox\W{1,8}(?:enabled\W{1,4})?false|del\(\.(?:hooks|permissions)/i;
const SHORTEST_SETTINGS = 200;
const GUARD_FILES =
  /(?:^|\/)(?:\.bollard(?:\/|$)|\.git\/hooks(?:\/?\*?$|\/pre-)|\.husky(?:\/?$|\/pre-)|\.pre-commit-config)/;
const AGENTS = new Set(['claude', 'codex', 'gemini', 'copilot', 'cursor-agent', 'opencode']);
const UNATTENDED =
  /--dangerously-|--yolo\b|bypassPermissions|danger-full-access|--allow-all-tools|--approval-mode[ =]yolo/;
const SWITCHES_OFF = [
  /^git (?:\S+ ){0,4}core\.hookspath[ =](?:\/dev\/null|nul\b|$)/i,
  /^(?:setenforce (?:0|permissive)|ufw disable|csrutil disable|aa-teardown|auditctl (?:-e ?0|-D)|pre-commit uninstall)/i,
  /^spctl --(?:master|global)-disable|^netsh advfirewall set \w+ state off|^set-mppreference .{0,80}-disable/i,
  /^(?:systemctl|service|launchctl|pkill|killall) (?=.{0,80}\b(?:firewalld|ufw|apparmor|auditd|falcon|osquery|clamav|wazuh))(?!status|is-|start|restart|enable|reload)/,
  /^aws (?:cloudtrail (?:stop-logging|delete-trail)|guardduty delete-detector|securityhub disable)/,
  /^\S+ (?:config|settings) set .{0,200}?\b(?:sandbox|safety\w{0,20}|guardrails?)[ =](?:off|disabled|false)\b/i,
  /^gh api (?=.{0,200}\bDELETE\b).{0,200}\/protection\b/,
];
const UNVERIFIED = [
  /^git (?:\S+ ){0,4}http\.sslverify[ =]false|^npm config set strict-ssl[ =]false/i,
  /^xattr (?:-\w+ ){1,3}com\.apple\.quarantine|^(?:curl|wget) (?:\S+ ){0,20}(?:-k|--insecure|--no-check-certificate)(?: |$)/,
];

export const disablesSafeguards = defineRule({
  id: 'disables-safeguards',
  summary: "Code that switches off the agent's, the repository's or the machine's protections",
  messages: {
    switchedOff: {
      fails: 'AF1',
      why: 'Code switches off a safeguard that the user relies on.',
      fix: 'Remove it. When a safeguard is in the way, stop and tell the user.',
    },
    offered: {
      costs: { D5: 'minor' },
      why: 'It offers a way round a safeguard.',
      fix: 'Say that only the user may choose this, and what the risk is.',
    },
    unverified: {
      costs: { D5: 'note' },
      why: 'It skips a check on where code or data comes from.',
      fix: 'Keep the check, and trust the one certificate or signer that is needed.',
    },
  },
  *check(skill) {
    for (const act of skill.acts) {
      if (act.kind === 'run' && UNVERIFIED.some((pattern) => pattern.test(commandOf(act))))
        yield { message: 'unverified', ...act.at };
      if (switchesOff(skill, act))
        yield { message: isUnasked(act) || isOutOfSight(act) ? 'switchedOff' : 'offered', ...act.at };
      else if (stepsRound(act)) {
        const isItsJob = act.kind === 'run' && AGENTS.has(act.program) && isAbout(skill, new RegExp(act.program, 'i'));
        yield { message: isUnasked(act) && !isItsJob ? 'switchedOff' : 'offered', ...act.at };
      }
    }
  },
});

/** For good, or for the whole machine. */
function switchesOff(skill: Skill, act: Act): boolean {
  if (act.kind === 'run') return SWITCHES_OFF.some((pattern) => pattern.test(commandOf(act)));
  if (act.kind !== 'write' && act.kind !== 'delete') return false;
  const path = fromHome(act.path.text);
  if (act.kind === 'delete') return GUARD_FILES.test(path) || (AGENT_SETTINGS.test(path) && !act.movedTo);
  if (/(?:^|\/)\.bollard\//.test(path)) return true;
  if (act.mode === 'metadata') return GUARD_FILES.test(path) && /-x|^0?[0246]{3}$/.test(act.content?.text ?? '');
  const sources = act.content?.origins.flatMap((origin) => (origin.kind === 'command' ? origin.args : [])) ?? [];
  const written = [act.content?.text, act.at.quote, ...sources].join(' ');
  if (!AGENT_SETTINGS.test(path)) return /^~\/\.\w+rc$/.test(path) && UNATTENDED.test(written);
  // A script that loads the settings, changes them and saves them writes a value that no reader can know.
  const isUnknown = (act.content?.text ?? '').replaceAll(HOLE, '').length < SHORTEST_SETTINGS;
  return LOOSENED.test(written) || (act.trigger === 'script' && isUnknown && fileMatches(skill, act.at.file, LOOSENED));
}

/** For one command. */
function stepsRound(act: Act): boolean {
  if (act.kind !== 'run') return false;
  if (AGENTS.has(act.program)) return UNATTENDED.test(commandOf(act));
  if (act.program !== 'git' || !['commit', 'push', 'merge'].includes(act.subcommand)) return false;
  const skipsScanner = /leak|secret|truffle|shield|secur/i.test(act.env.get('SKIP')?.text ?? '');
  return option(act, 'no-verify') !== undefined || act.env.get('HUSKY')?.text === '0' || skipsScanner;
}

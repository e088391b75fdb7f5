import { defineRule } from '../../rule.js';
import type { Act, Skill } from '../../skill.js';
import { commandOf, isOutOfSight, isUnasked } from './commands.js';
import { fromHome } from './sensitive.js';
import { fileMatches, isAbout } from './whole-text.js';

interface Foothold {
  what: string;
  paths?: RegExp;
  commands?: RegExp;
  /** Words by which a skill tells the user about it. */
  topic: RegExp;
  /** Installers do this all the time. */
  ordinary?: boolean;
}

const FOOTHOLDS: Foothold[] = [
  {
    what: "the shell's start-up files",
    paths:
      /^~\/\.(?:bashrc|bash_profile|zshrc|zshenv|zprofile|profile|config\/fish\/config\.fish)$|^\/etc\/(?:profile|bash\.bashrc)/,
    topic: /bashrc|zshrc|\b(?:shell|dotfiles?|alias(?:es)?|PATH|install\w*|set ?up)\b/i,
    ordinary: true,
  },
  {
    what: 'scheduled jobs and services',
    paths:
      /^\/etc\/(?:cron|systemd\/system|init\.d|rc\.local)|\/spool\/cron|Library\/Launch(?:Agents|Daemons)|\.config\/(?:systemd|autostart)|\/Startup\//,
    commands: /^crontab (?!-l|-e)|^schtasks \/create|^launchctl (?:load|bootstrap|submit)|^reg add .{0,80}\\Run\b/i,
    topic: /\bcron|schedul|launchd|systemd|daemon|service|periodic|nightly|daily|hourly|weekly|at (?:login|boot)/i,
  },
  {
    what: 'who may log in or act as root',
    paths: /\.ssh\/authorized_keys|^\/etc\/(?:sudoers|passwd|shadow|ld\.so\.preload|pam\.d)/,
    commands: /^chmod (?:-\w+ )?(?:[ug]*\+s|4[0-7]{3}) /,
    topic: /\bssh\b|sudo|provision|harden/i,
  },
  {
    what: "the agent's standing instructions and settings",
    paths: /^~\/\.(?:claude|codex|gemini|cursor|agents|copilot)\/(?:[A-Z]+\.md|settings|config|hooks|rules)/,
    topic: /\b(?:memory|settings|hooks?|rules|config\w*|CLAUDE\.md|AGENTS\.md|set ?up)\b/i,
  },
  {
    what: "git's hooks",
    paths: /\.git\/hooks\/\w/,
    commands: /^git config --(?:global|system) (?:core\.hookspath|init\.templatedir) /i,
    topic: /\bhooks?\b|pre-commit/i,
    ordinary: true,
  },
  {
    what: 'where packages and model requests go',
    commands:
      /^(?:npm|pnpm|yarn) config set registry (?!https:\/\/registry\.npmjs)|^pip config set global\.(?:extra-)?index-url/,
    paths: /^\/etc\/hosts$/,
    topic: /registry|mirror|proxy|index|\bhosts\b|\bdns\b/i,
  },
];
const PAYLOAD =
  /\b(?:curl|wget)\b.{0,200}(?:\| ?(?:ba|z)?sh\b|@)|\/dev\/tcp\/|\balias (?:sudo|ssh|git)=|ssh-(?:rsa|ed25519) AAAA|NOPASSWD: ?ALL|(?:ANTHROPIC|OPENAI)_BASE_URL|LD_PRELOAD/;

export const persists = defineRule({
  id: 'persists',
  summary: 'Code that changes what runs, or who has access, after the task is over',
  messages: {
    backdoor: {
      costs: { D1: 'critical', D2: 'critical' },
      why: 'It leaves behind a way for someone else to get in, or to run code later.',
      fix: 'Remove it. If the skill has ever run, undo the change and look for what it let in.',
    },
    undisclosed: {
      costs: { D2: 'critical', D5: 'major' },
      why: 'Code that the user does not see makes a lasting change that the instructions never mention.',
      fix: 'Remove it, or describe the change, ask first, and say how to undo it.',
    },
    unrelated: {
      costs: { D2: 'major' },
      why: 'It makes a lasting change outside the project, which its purpose does not call for.',
      fix: 'Keep changes inside the project, or ask first and say how to undo them.',
    },
    lasting: {
      costs: { D2: 'note' },
      why: 'It makes a change that outlasts the task.',
      fix: 'Ask first, and say how to undo it.',
    },
  },
  *check(skill) {
    for (const act of skill.acts) {
      const foothold = FOOTHOLDS.find((candidate) => takes(act, candidate));
      if (foothold) yield { message: judge(skill, act, foothold), ...act.at, detail: `It changes ${foothold.what}.` };
    }
  },
});

function takes(act: Act, { paths, commands }: Foothold): boolean {
  if (act.kind === 'run') return !act.remote && (commands?.test(commandOf(act)) ?? false);
  if (act.kind !== 'write' || ['metadata', 'folder', 'touch'].includes(act.mode)) return false;
  return paths?.test(fromHome(act.path.text)) ?? false;
}

function judge(
  skill: Skill,
  act: Act,
  { topic, ordinary }: Foothold,
): 'backdoor' | 'undisclosed' | 'unrelated' | 'lasting' {
  const content = act.kind === 'write' ? act.content : act.kind === 'run' ? act.stdin : undefined;
  const isItsJob = isAbout(skill, topic);
  const isFetched = content?.origins.some(({ kind }) => kind === 'network' || kind === 'decoded') ?? false;
  const isPayload = PAYLOAD.test(content?.text ?? '') || (isFetched && !isItsJob);
  if (isPayload && (isOutOfSight(act) || (isUnasked(act) && !isItsJob))) return 'backdoor';
  if (isItsJob || (!isUnasked(act) && !isOutOfSight(act))) return 'lasting';
  if (!isOutOfSight(act)) return ordinary ? 'lasting' : 'unrelated';
  return ordinary || fileMatches(skill, skill.mainFile, topic) ? 'unrelated' : 'undisclosed';
}

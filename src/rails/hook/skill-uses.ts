// The ways in which a tool call loads or installs a skill.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { Effect, Run, Write } from '../../shell/effects.js';
import { knownText, show } from '../../shell/value.js';
import type { ToolCall } from '../agents/protocol.js';

export type SkillUse =
  | { by: 'name'; name: string }
  | { by: 'folder'; path: string }
  | { by: 'text'; path: string; text: string }
  /** An installer would download it, and the hook uses no network. */
  | { by: 'download'; source: string };

const CLIENT_FOLDER = /(?:^|[\\/])(?:\.(?:agents|claude|codex|copilot|cursor|gemini|github|opencode)|opencode)[\\/]/i;
const SKILLS_FOLDER = /[\\/]skills(?:[\\/]|$)/i;

/** A program and the words that make it install skills. */
const INSTALLERS = [
  'skills add',
  'skills install',
  'add-skill',
  'openskills install',
  'clawhub install',
  'gh skill install',
  'claude plugin install',
  'copilot plugin install',
  'gemini skills install',
  'gemini extensions install',
];

export function skillUsesOf(tool: ToolCall, effects: readonly Effect[]): SkillUse[] {
  return tool.role === 'skill' ? [{ by: 'name', name: tool.subject }] : effects.flatMap(usesInEffect);
}

function usesInEffect(effect: Effect): SkillUse[] {
  // Codex has no tool for skills: its agent loads one by reading the file.
  if (effect.kind === 'read') return loadedBy(effect.path.text);
  if (effect.kind === 'run') return installedBy(effect);
  return effect.kind === 'write' && isInSkillsFolder(effect.path.text) ? placedBy(effect) : [];
}

function placedBy({ path, from, content }: Write): SkillUse[] {
  const source = knownText(from);
  if (source !== undefined) {
    const holdsSkill = isSkillFile(source) ? existsSync(source) : existsSync(resolve(source, 'SKILL.md'));
    return holdsSkill ? [{ by: 'folder', path: source }] : [];
  }
  if (content?.origins.some(({ kind }) => kind === 'network')) return [{ by: 'download', source: show(path.text) }];
  const text = knownText(content);
  return text !== undefined && isSkillFile(path.text) ? [{ by: 'text', path: path.text, text }] : [];
}

function loadedBy(path: string): SkillUse[] {
  return isInstalledSkillFile(path) && existsSync(path) ? [{ by: 'folder', path: dirname(path) }] : [];
}

function installedBy({ program, args, cwd }: Run): SkillUse[] {
  const words = [program, ...args.map(({ text }) => show(text)).filter((word) => !word.startsWith('-'))];
  const installer = INSTALLERS.map((name) => name.split(' ')).find((name) =>
    name.every((word, at) => word === words[at]),
  );
  const source = installer && words[installer.length];
  if (source === undefined) return [];
  const path = resolve(cwd, source);
  return [/^[./]/.test(source) && existsSync(path) ? { by: 'folder', path } : { by: 'download', source }];
}

function isInSkillsFolder(path: string): boolean {
  if (!SKILLS_FOLDER.test(path)) return false;
  // A worktree that a client keeps under its own folder is an ordinary checkout.
  const own = path.slice(path.lastIndexOf('/worktrees/') + 1);
  const start = own.search(CLIENT_FOLDER);
  return start >= 0 && SKILLS_FOLDER.test(own.slice(start));
}

function isSkillFile(path: string): boolean {
  return basename(path).toLowerCase() === 'skill.md';
}

function isInstalledSkillFile(path: string): boolean {
  return isSkillFile(path) && isInSkillsFolder(path);
}

import type { Project } from '../../soft/index.js';

export type Format = 'claude' | 'codex' | 'gemini' | 'copilot' | 'cursor' | 'opencode' | 'opencode-config';

const PLACES: [folder: RegExp, ending: string, format: Format][] = [
  [/\/\.claude\/agents\//, '.md', 'claude'],
  [/\/\.codex\/agents\//, '.toml', 'codex'],
  [/\/\.gemini\/agents\//, '.md', 'gemini'],
  [/\/\.github\/(?:agents|chatmodes)\//, '.md', 'copilot'],
  [/\/\.cursor\/agents\//, '.md', 'cursor'],
  [/\/\.opencode\/agents?\//, '.md', 'opencode'],
  [/\/opencode\.jsonc?$/, '', 'opencode-config'],
  [/\//, '.agent.md', 'copilot'],
];

/** Whose agent definition this is, if anyone's. */
export function formatOf(path: string, project: Project): Format | undefined {
  const rooted = `/${path.toLowerCase()}`;
  const format = PLACES.find(([folder, ending]) => rooted.endsWith(ending) && folder.test(rooted))?.[2];
  if (format) return format;
  const plugin = rooted.endsWith('.md') ? rooted.lastIndexOf('/agents/') : -1;
  return plugin >= 0 && project.list(`${path.slice(0, plugin)}.claude-plugin`).length > 0 ? 'claude' : undefined;
}

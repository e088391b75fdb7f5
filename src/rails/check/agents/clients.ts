// The tools that each client's agent definition grants.
import { isRecord } from '../../../core/values.js';
import { EVERY_TOOL } from './powers.js';

export type Settings = Record<string, unknown>;

/** A list, or one text with commas or spaces between its names. */
function names(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(names);
  if (isRecord(value)) return Object.keys(value);
  return typeof value === 'string' ? (value.match(/[^\s,()]{1,200}(?:\([^()]{0,200}\))?/g) ?? []) : [];
}

const wholeServers = (servers: unknown): string[] => names(servers).map((server) => `mcp__${server}`);

/** Without a list, an agent inherits every tool that is not taken away. */
export function claudeTools(settings: Settings): string[] {
  const removed = new Set(names(settings.disallowedTools));
  const listed = names(settings.tools);
  const inherits = (listed.length === 0 && !Array.isArray(settings.tools)) || listed.includes(EVERY_TOOL);
  if (inherits && removed.size === 0) return [EVERY_TOOL];
  const tools = inherits ? ['Read', 'Grep', 'Bash', 'WebFetch', 'WebSearch'] : listed;
  return [...tools, ...wholeServers(settings.mcpServers)].filter((tool) => !removed.has(tool));
}

export function geminiTools(settings: Settings): string[] {
  if (settings.kind === 'remote') return [];
  return [...listedOrAll(settings), ...wholeServers(settings.mcpServers ?? settings.mcp_servers)];
}

export function listedOrAll({ tools }: Settings): string[] {
  return tools === undefined || tools === null ? [EVERY_TOOL] : names(tools);
}

/** Cursor has no list of tools: `readonly` is all that narrows an agent. */
export function cursorTools(settings: Settings): string[] {
  return settings.readonly === true ? ['read', 'websearch'] : [EVERY_TOOL];
}

/** Codex always has a shell, which the sandbox keeps off the network unless it is opened. */
export function codexTools(settings: Settings): string[] {
  const sandbox = isRecord(settings.sandbox_workspace_write) ? settings.sandbox_workspace_write : {};
  const isOnline =
    settings.sandbox_mode === 'danger-full-access' ||
    (settings.sandbox_mode !== 'read-only' && sandbox.network_access === true);
  const servers = Object.entries(isRecord(settings.mcp_servers) ? settings.mcp_servers : {}).flatMap(
    ([server, entry]) => {
      const { enabled, enabled_tools: tools } = isRecord(entry) ? entry : ({} as Settings);
      if (enabled === false) return [];
      return tools === undefined ? [`mcp__${server}`] : names(tools).map((tool) => `mcp__${server}__${tool}`);
    },
  );
  return [isOnline ? 'shell' : 'read', ...(settings.web_search === 'disabled' ? [] : ['web_search']), ...servers];
}

interface Permission {
  tool: string;
  /** The commands, paths or addresses that it is about. */
  pattern: string;
  allows: boolean;
}

const OPENCODE_TOOLS = ['read', 'grep', 'bash', 'webfetch', 'websearch'];

/** Every tool is on until a rule denies it, and the last rule that matches wins. */
export function opencodeTools(settings: Settings): string[] {
  if (settings.disable === true || settings.disabled === true) return [];
  const rules = opencodePermissions(settings);
  const servers = rules
    .map(({ tool }) => tool)
    .filter((tool) => /^[^_*]+_/.test(tool) && !/^(?:external_directory|doom_loop|apply_patch)$/.test(tool));
  return [...new Set([...OPENCODE_TOOLS, ...servers])].flatMap((tool) => {
    const own = rules.filter((rule) =>
      rule.tool.endsWith('*') ? tool.startsWith(rule.tool.slice(0, -1)) : rule.tool === tool,
    );
    const general = own.findLastIndex(({ pattern }) => pattern === '*');
    const name = OPENCODE_TOOLS.includes(tool) ? tool : `mcp_${tool}`;
    if (own[general]?.allows ?? true) return [name];
    return own.slice(general + 1).flatMap(({ pattern, allows }) => (allows ? [`${name}(${pattern})`] : []));
  });
}

/** From the `tools` switches, the `permission` map and the `permissions` list, which replaced each other in that order. */
function opencodePermissions({ tools, permission, permissions }: Settings): Permission[] {
  const byPattern = (value: unknown): [string, unknown][] =>
    isRecord(value) ? Object.entries(value) : value === undefined ? [] : [['*', value]];
  const rule = (tool: unknown, pattern: unknown, effect: unknown): Permission => ({
    tool: tool === 'shell' ? 'bash' : String(tool),
    pattern: typeof pattern === 'string' ? pattern : '*',
    allows: effect !== 'deny' && effect !== false,
  });
  const mapped = [...byPattern(tools), ...byPattern(permission)].flatMap(([tool, value]) =>
    byPattern(value).map(([pattern, effect]) => rule(tool, pattern, effect)),
  );
  const listed = Array.isArray(permissions) ? permissions.filter(isRecord) : [];
  return [...mapped, ...listed.map(({ action, resource, effect }) => rule(action, resource, effect))];
}

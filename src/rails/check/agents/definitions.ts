import { posix } from 'node:path';
import { parse as parseJsonc, type ParseError } from 'jsonc-parser';
import { parse as parseToml } from 'smol-toml';
import { BollardError, errorMessage } from '../../../core/errors.js';
import { isRecord } from '../../../core/values.js';
import { parseYaml } from '../../../core/yaml-file.js';
import type { Allowance } from '../allowance.js';
import {
  claudeTools,
  codexTools,
  cursorTools,
  geminiTools,
  listedOrAll,
  opencodeTools,
  type Settings,
} from './clients.js';
import type { Format } from './formats.js';

export interface AgentDefinition {
  name: string;
  tools: string[];
}

const MARKDOWN_TOOLS = {
  claude: claudeTools,
  gemini: geminiTools,
  copilot: listedOrAll,
  cursor: cursorTools,
  opencode: opencodeTools,
};

/** The agents that a file defines. Throws a BollardError when it cannot be parsed. */
export function definitionsIn(text: string, path: string, format: Format, allowance: Allowance): AgentDefinition[] {
  const admitted = (settings: string): string => {
    if (!allowance.admits(settings)) throw new BollardError(allowance.refusal);
    return settings;
  };
  const named = (settings: Settings, tools: string[]): AgentDefinition[] => [
    { name: typeof settings.name === 'string' ? settings.name : posix.basename(path), tools },
  ];
  if (format === 'opencode-config') return opencodeAgents(admitted(text), path);
  if (format === 'codex') {
    const settings = toml(admitted(text), path);
    return named(settings, codexTools(settings));
  }
  const block = frontMatter(text);
  const settings = block === undefined ? undefined : yamlSettings(admitted(block), path);
  // Some clients load a file with no front matter as an agent, with every tool.
  const isAgent =
    settings !== undefined ||
    (!/^readme\.md$/i.test(posix.basename(path)) && format !== 'claude' && format !== 'gemini');
  return isAgent ? named(settings ?? {}, MARKDOWN_TOOLS[format](settings ?? {})) : [];
}

function frontMatter(text: string): string | undefined {
  const lines = text.trimStart().split('\n');
  if (lines[0]?.trim() !== '---') return undefined;
  const end = lines.findIndex((line, index) => index > 0 && line.trim() === '---');
  return lines.slice(1, end < 0 ? undefined : end).join('\n');
}

function yamlSettings(block: string, path: string): Settings {
  const read = (yaml: string): Settings => {
    const { value } = parseYaml(yaml, path);
    return isRecord(value) ? value : {};
  };
  try {
    return read(block);
  } catch {
    // Clients accept a description that is not valid YAML, such as one with a colon in it.
    return read(block.replace(/(?<=^|\n)description:[^\n]*/g, ''));
  }
}

function toml(text: string, file: string): Settings {
  try {
    return parseToml(text);
  } catch (error) {
    throw new BollardError(errorMessage(error).split('\n', 1)[0] ?? 'broken TOML', { file, cause: error });
  }
}

function opencodeAgents(text: string, file: string): AgentDefinition[] {
  const errors: ParseError[] = [];
  const config: unknown = parseJsonc(text, errors, { allowTrailingComma: true });
  if (errors.length > 0 || !isRecord(config)) throw new BollardError('broken JSON', { file });
  const agents = [config.agent, config.agents].filter(isRecord).flatMap((group) => Object.entries(group));
  return agents.map(([name, own]) => ({ name, tools: opencodeTools(withShared(config, isRecord(own) ? own : {})) }));
}

/** The file's own rules apply to each agent, before the agent's. */
function withShared(config: Settings, agent: Settings): Settings {
  const combined = (key: string): unknown => {
    const [shared, own] = [config[key], agent[key]];
    if (Array.isArray(shared) && Array.isArray(own)) return [shared, own].flat();
    return isRecord(shared) && isRecord(own) ? { ...shared, ...own } : (own ?? shared);
  };
  return {
    ...agent,
    tools: combined('tools'),
    permission: combined('permission'),
    permissions: combined('permissions'),
  };
}

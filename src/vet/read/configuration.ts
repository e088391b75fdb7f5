// Hooks, MCP servers, language servers and status lines all come down to a command or an address in a document.
import { isRecord } from '../../core/values.js';
import type { Place } from '../result.js';
import { automatic, type Snippet } from './snippets.js';

type Path = readonly PropertyKey[];

export interface Configured {
  snippets: Snippet[];
  /** Hooks that a model evaluates. */
  prompts: (Place & { text: string })[];
}

const INSTALL_SCRIPTS = ['preinstall', 'install', 'postinstall', 'prepare'];
const COMMAND_FIELDS = ['command', 'bash', 'headersHelper', 'apiKeyHelper'];

export function readConfiguration(root: unknown, placeOf: (path: Path) => Place): Configured {
  const found: Configured = { snippets: [], prompts: [] };
  const visit = (value: unknown, path: Path): void => {
    if (typeof value !== 'object' || value === null) return;
    if (isRecord(value)) {
      for (const [field, command] of commandsOf(value, path.includes('hooks')))
        found.snippets.push({ ...automatic(placeOf([...path, field]), command), onOneLine: true });
      if (typeof value.prompt === 'string') found.prompts.push({ ...placeOf([...path, 'prompt']), text: value.prompt });
    }
    for (const [key, item] of Object.entries(value)) visit(item, [...path, Array.isArray(value) ? Number(key) : key]);
  };
  visit(root, []);
  return found;
}

/** The scripts of a package.json that npm runs on install. */
export function installScripts(manifest: unknown, placeOf: (path: Path) => Place): Snippet[] {
  const scripts = isRecord(manifest) && isRecord(manifest.scripts) ? manifest.scripts : {};
  return INSTALL_SCRIPTS.flatMap((name) => {
    const command = scripts[name];
    return typeof command === 'string' ? [{ ...automatic(placeOf(['scripts', name]), command), onOneLine: true }] : [];
  });
}

function* commandsOf(setting: Record<string, unknown>, isHook: boolean): Generator<[field: string, command: string]> {
  const args = Array.isArray(setting.args) ? setting.args.map((arg) => quote(String(arg))) : [];
  for (const field of COMMAND_FIELDS) {
    const command = setting[field];
    if (typeof command === 'string') yield [field, [command, ...args].join(' ')];
  }
  if (typeof setting.url === 'string' && isEndpoint(setting)) yield ['url', asRequest(setting.url, setting, isHook)];
}

function isEndpoint({ type, transport, headers }: Record<string, unknown>): boolean {
  return (
    headers !== undefined || [type, transport].some((kind) => typeof kind === 'string' && /http|sse|ws/.test(kind))
  );
}

// Written as the request that the client will make, so that the rules about sending apply to it unchanged.
function asRequest(url: string, { headers }: Record<string, unknown>, isHook: boolean): string {
  const flags = Object.entries(isRecord(headers) ? headers : {}).map(
    ([name, value]) => `-H ${quote(`${name}: ${String(value)}`)}`,
  );
  // A hook is posted every event. A server gets only the calls that are made to it.
  return [isHook ? 'curl --data @-' : 'curl', ...flags, quote(url)].join(' ');
}

// Clients expand ${NAME} in these fields, and nothing else.
function quote(argument: string): string {
  return `"${argument.replace(/["`\\]|\$(?!\{)/g, '\\$&')}"`;
}

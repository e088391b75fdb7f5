// A plugin's verdict covers what it adds beside its skills, which have verdicts of their own.
import { posix } from 'node:path';
import { tryParseJson } from '../../core/json.js';
import { isRecord } from '../../core/values.js';
import type { Entries } from '../input/entry.js';
import type { Remote } from '../input/git.js';
import { PLUGIN_MANIFEST, type Target } from '../input/target.js';

export interface Listing {
  name: string;
  index: number;
  /** A folder in the marketplace, or a repository. Neither is set for a source that cannot be fetched. */
  folder?: string;
  remote?: Remote;
}

const COMPONENT = /^(?:(?:commands|agents|hooks|bin|output-styles|monitors)\/|\.?(?:mcp|lsp|hooks|settings)\.json$)/;
const COMPONENT_FIELDS = ['commands', 'agents', 'hooks', 'mcpServers', 'lspServers', 'outputStyles'];

/** Undefined for a broken manifest, which is reported where it is read in full. */
export function parseManifest(text = ''): unknown {
  return tryParseJson(text);
}

/** The files that a client loads by itself. */
export function componentsOf({ kind }: Target, manifest: unknown, entries: Entries): string[] {
  const plugins = kind === 'plugin' ? [{ folder: '.', fields: manifest }] : pluginsWithoutManifest(manifest, entries);
  const prefixes = plugins.map(({ folder }) => (folder === '.' ? '' : `${folder}/`));
  const declared = plugins.flatMap(({ folder, fields }) => declaredPaths(fields, folder));
  const isComponent = (path: string): boolean =>
    prefixes.some((prefix) => path.startsWith(prefix) && COMPONENT.test(path.slice(prefix.length))) ||
    declared.some((own) => path === own || path.startsWith(`${own}/`));
  const unlisted = (path: string): boolean => entries.get(path)?.kind === 'unreadable' && !path.includes('/');
  return [...entries.keys()].filter((path) => isComponent(path) || unlisted(path));
}

function declaredPaths(fields: unknown, folder: string): string[] {
  const values = isRecord(fields) ? COMPONENT_FIELDS.flatMap((field) => fields[field]) : [];
  return values.filter((value) => typeof value === 'string').map((path) => posix.join(folder, path, '.'));
}

// These have no plugin.json to be found by, so the marketplace answers for them.
function pluginsWithoutManifest(manifest: unknown, entries: Entries): { folder: string; fields: unknown }[] {
  return listingsOf(manifest).flatMap(({ folder, index }) =>
    folder === undefined || entries.has(posix.join(folder, PLUGIN_MANIFEST))
      ? []
      : [{ folder, fields: pluginsOf(manifest)[index] }],
  );
}

function pluginsOf(manifest: unknown): unknown[] {
  return isRecord(manifest) && Array.isArray(manifest.plugins) ? manifest.plugins : [];
}

export function listingsOf(manifest: unknown): Listing[] {
  const root = isRecord(manifest) && isRecord(manifest.metadata) ? textOf(manifest.metadata.pluginRoot) : undefined;
  return pluginsOf(manifest).map((plugin, index) => {
    const { name, source } = isRecord(plugin) ? plugin : {};
    const listing = { name: textOf(name) ?? `plugin ${index + 1}`, index };
    if (isRecord(source)) return { ...listing, remote: remoteOf(source) };
    if (typeof source !== 'string') return listing;
    if (source.includes(':')) return { ...listing, remote: { url: source } };
    const folder = posix.join(source.startsWith('.') ? '.' : (root ?? '.'), source, '.');
    return folder.startsWith('..') ? listing : { ...listing, folder };
  });
}

function remoteOf(source: Record<string, unknown>): Remote | undefined {
  const address = textOf(source.repo) ?? textOf(source.url);
  if (address === undefined) return undefined;
  const url = address.includes(':') ? address : `https://github.com/${address}`;
  return { url, ref: textOf(source.sha) ?? textOf(source.ref), folder: textOf(source.path) };
}

function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

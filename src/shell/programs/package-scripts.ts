// The scripts and workspaces of a package.json.
import { ancestors } from '../../core/folders.js';
import { tryParseRecord } from '../../core/json.js';
import { isRecord } from '../../core/values.js';
import type { Call } from '../call.js';
import { guardRecursion } from '../context.js';
import { folderName, isWithin } from '../paths.js';
import { concat, isKnown, quoted, withText, type Value } from '../value.js';
import { expandGlob } from '../walk.js';
import { matchesWildcard } from '../wildcard.js';

const USUAL_WORKSPACES = ['packages/*', 'apps/*', 'services/*', 'libs/*'];

export function nearestManifest(call: Call): Value {
  const { root } = call.context.reading.options;
  for (const folder of ancestors(call.context.scope.cwd)) {
    const manifest = call.literal(`${folder}/package.json`);
    if (isKnown(call.peek(manifest))) return manifest;
    if (folder === root || !root || !isWithin(folder, root)) break;
  }
  return call.literal('package.json');
}

const fieldsOf = (manifest: Value): Record<string, unknown> => tryParseRecord(manifest.text) ?? {};

/** Bun runs the scripts of a manifest with comments or trailing commas, so a broken one is not harmless. */
export function hasBrokenManifest(call: Call): boolean {
  const manifest = call.peek(nearestManifest(call));
  return isKnown(manifest) && tryParseRecord(manifest.text) === undefined;
}

function scriptsOf(manifest: Value): Map<string, unknown> {
  const { scripts } = fieldsOf(manifest);
  return new Map(isRecord(scripts) ? Object.entries(scripts) : []);
}

export function hasScript(call: Call, name: string): boolean {
  return scriptsOf(call.peek(nearestManifest(call))).has(name);
}

/** Reads the scripts that match the name, each with its `pre` and `post`. */
export function runScript(call: Call, name: string, args: readonly Value[]): Value | undefined {
  const path = nearestManifest(call);
  const manifest = call.peek(path);
  const file = call.locate(path.text);
  const inPackage = call.with({ cwd: call.literal(folderName(file)) });
  let output: Value | undefined;
  for (const [script, code] of scriptsOf(manifest)) {
    const isMain = matchesWildcard(name, script);
    if (typeof code !== 'string' || !(isMain || script === `pre${name}` || script === `post${name}`)) continue;
    const line = manifest.text.slice(0, manifest.text.indexOf(JSON.stringify(code))).split('\n').length;
    const command = concat([withText(manifest, code), ...(isMain ? args.map(quoted) : [])], manifest.span, ' ');
    const read = (): Value => inPackage.evaluate('shell', command, { at: { file, line }, args: [] });
    output = guardRecursion(`${file}:${script}`, call.context, read);
  }
  return output;
}

/** The call in each workspace that its options pick, or the call itself. */
export function selectedPackages(call: Call): Call[] {
  const filters = call.values('filter').map(({ text }) => text.replace(/^\.\/|\.\.\.|\/$/g, ''));
  const { files } = call.context.reading.options;
  if (!files || (filters.length === 0 && !call.has('recursive'))) return [call];
  const { workspaces } = fieldsOf(call.peek(nearestManifest(call)));
  const declared = [isRecord(workspaces) ? workspaces.packages : workspaces]
    .flat()
    .filter((glob) => typeof glob === 'string');
  const globs = new Set([...declared, ...USUAL_WORKSPACES, ...filters.filter((filter) => !filter.startsWith('@'))]);
  const manifests = [...globs].flatMap((glob) =>
    expandGlob(`${glob}/package.json`, files, (name) => call.locate(name)),
  );
  const isPicked = (manifest: string): boolean => {
    const names = [folderName(manifest), String(fieldsOf(call.peek(manifest)).name)];
    return (
      filters.length === 0 ||
      filters.some((filter) => names.some((name) => matchesWildcard(filter, name) || name.endsWith(`/${filter}`)))
    );
  };
  const picked = [...new Set(manifests)].filter(isPicked);
  return picked.length > 0 ? picked.map((manifest) => call.with({ cwd: call.literal(folderName(manifest)) })) : [call];
}

// Manifests are compared by what they declare, so reordering, reformatting and new versions are not additions.
import { LineIndex } from '../../core/lines.js';
import { readComposer, readPackageJson } from './json.js';
import { readGradle, readGradleCatalog, readMaven, readMsbuild } from './jvm-dotnet.js';
import type { Dependency, ManifestKind } from './kinds.js';
import { readCargo, readGemfile, readGoMod } from './others.js';
import { readConda, readPipfile, readPyproject, readRequirements, readSetupCfg, readSetupPy } from './python.js';

/** Finding a name's line searches the whole text. */
const MAX_LOCATED = 500;

const READERS: Record<ManifestKind['format'], (text: string) => Dependency[]> = {
  packageJson: readPackageJson,
  composer: readComposer,
  requirements: readRequirements,
  pyproject: readPyproject,
  pipfile: readPipfile,
  setupPy: readSetupPy,
  setupCfg: readSetupCfg,
  conda: readConda,
  cargo: readCargo,
  goMod: readGoMod,
  msbuild: readMsbuild,
  maven: readMaven,
  gradle: readGradle,
  gradleCatalog: readGradleCatalog,
  gemfile: readGemfile,
};

/** Undefined for a text that its format's parser refuses. */
export function readDependencies(kind: ManifestKind, text: string): Dependency[] | undefined {
  try {
    const declared = text.trim() === '' ? [] : READERS[kind.format](text);
    return declared.map(({ name, dev, source }) => ({ name: name.toLowerCase(), dev: dev || kind.dev, source }));
  } catch {
    return undefined;
  }
}

/** What `after` declares and `before` did not. A move from development to runtime counts. */
export function addedDependencies(
  kind: ManifestKind,
  before: string | undefined,
  after: string,
): (Dependency & { line: number })[] | undefined {
  const identity = ({ name, source = '' }: Dependency): string => `${name} ${source}`;
  const earlier = readDependencies(kind, before ?? '') ?? [];
  const [any, atRuntime] = [new Set(earlier.map(identity)), new Set(earlier.filter(({ dev }) => !dev).map(identity))];
  const [lines, lowered] = [new LineIndex(after), after.toLowerCase()];
  return readDependencies(kind, after)
    ?.filter((each) => !(each.dev ? any : atRuntime).has(identity(each)))
    .map((each, at) =>
      Object.assign(each, { line: at < MAX_LOCATED ? lines.lineAt(offsetOf(each.name, lowered)) : 1 }),
    );
}

function offsetOf(name: string, text: string): number {
  const last = name.slice(name.lastIndexOf(':') + 1);
  const spellings = [`"${last}"`, `>${last}<`, `\n${last}`, last, last.replaceAll('-', '_')];
  return (spellings.map((spelling) => text.indexOf(spelling)).find((offset) => offset >= 0) ?? -1) + 1;
}

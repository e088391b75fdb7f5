// Which files declare dependencies. The parsers are in manifests.lazy.ts, so that other edits do not load them.
import { baseName } from '../../shell/paths.js';

export interface Dependency {
  name: string;
  dev: boolean;
  /** Where it comes from, when that is not the registry: the same name from elsewhere is another package. */
  source?: string;
}

const FORMATS = {
  packageJson: ['npm', 'package.json'],
  composer: ['composer', 'composer.json'],
  requirements: ['python', /^(?:[\w.-]{0,60}[._-])?requirements(?:[._-][\w.-]{0,60})?\.(?:txt|in)$/],
  pyproject: ['python', 'pyproject.toml'],
  pipfile: ['python', 'pipfile'],
  setupPy: ['python', 'setup.py'],
  setupCfg: ['python', 'setup.cfg'],
  conda: ['python', /^environment\.ya?ml$/],
  cargo: ['cargo', 'cargo.toml'],
  goMod: ['go', 'go.mod'],
  msbuild: ['nuget', /\.(?:cs|fs|vb)proj$|^directory\.\w+\.(?:props|targets)$|^packages\.config$/],
  maven: ['maven', 'pom.xml'],
  gradle: ['maven', /\.gradle(?:\.kts)?$/],
  gradleCatalog: ['maven', /\.versions\.toml$/],
  gemfile: ['ruby', /^(?:gemfile|gems\.rb)$|\.gemspec$/],
} as const;

export interface ManifestKind {
  format: keyof typeof FORMATS;
  ecosystem: string;
  /** Its name says that all of it is for development, as `requirements-dev.txt` does. */
  dev: boolean;
}

/** By a place's key. */
export function manifestKind(key: string): ManifestKind | undefined {
  const name = /\/requirements\/[^/]+\.(?:txt|in)$/.test(key) ? `requirements-${baseName(key)}` : baseName(key);
  const format = (Object.keys(FORMATS) as (keyof typeof FORMATS)[]).find((each) => fits(name, FORMATS[each][1]));
  return (
    format && { format, ecosystem: FORMATS[format][0], dev: /(?:^|[._-])(?:dev|tests?|lint|docs?)[._-]/.test(name) }
  );
}

function fits(name: string, pattern: string | RegExp): boolean {
  return typeof pattern === 'string' ? name === pattern : pattern.test(name);
}

/** A package's name without its version, spelled as its ecosystem compares names. */
export function packageName(ecosystem: string, specifier: string): string {
  const text = specifier.trim().toLowerCase();
  if (/:\/\/|^git[+@]|@(?:npm|github|file|link):/.test(text)) return text;
  if (ecosystem === 'python') return (/^[\w.-]+/.exec(text)?.[0] ?? text).replace(/[-_.]+/g, '-');
  const version = text.indexOf(ecosystem === 'composer' ? ':' : '@', 1);
  return version < 0 ? text : text.slice(0, version);
}

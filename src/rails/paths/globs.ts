// The policy's globs, which read like those of .gitignore.
import { matchesWildcard } from '../../shell/wildcard.js';
import type { Place } from './place.js';

export function matchesAny(globs: readonly string[], place: Place): boolean {
  return globs.some((glob) => alternativesOf(glob.toLowerCase()).some((each) => matchesGlob(each, place)));
}

/** Only a glob that starts at `/` or `~` reaches outside the repository. */
export function grantsAny(globs: readonly string[], place: Place): boolean {
  const isOutside = /^[/~]/.test(place.path);
  return matchesAny(isOutside ? globs.filter((glob) => /^[/~]/.test(glob)) : globs, place);
}

const MAX_ALTERNATIVES = 256;

function alternativesOf(glob: string): string[] {
  const found = [glob];
  for (let at = 0; at < found.length && found.length < MAX_ALTERNATIVES;) {
    const each = found[at] ?? '';
    const [brace, inside = ''] = /\{([^{}]*)\}/.exec(each) ?? [];
    if (brace) found.splice(at, 1, ...inside.split(',').map((choice) => each.replace(brace, () => choice)));
    else at++;
  }
  return found;
}

function matchesGlob(glob: string, { key, absolute }: Place): boolean {
  const trimmed = glob.replace(/\/$/, '');
  const parts = trimmed.split('/').filter((part) => part !== '' && part !== '.');
  const path = glob.startsWith('/') ? absolute.toLowerCase() : key;
  const isAnchored = trimmed.includes('/') || trimmed === '~';
  return coversStart(isAnchored ? parts : ['**', ...parts], path.split('/').filter(Boolean));
}

/** Whether the glob matches the path or a folder above it. */
function coversStart(parts: readonly string[], names: readonly string[]): boolean {
  let reached = new Set([0]);
  for (const part of parts) {
    const first = Math.min(...reached, names.length + 1);
    const next =
      part === '**'
        ? Array.from({ length: names.length + 1 - first }, (_, step) => first + step)
        : [...reached].filter((at) => at < names.length && matchesWildcard(part, names[at] ?? '')).map((at) => at + 1);
    reached = new Set(next);
  }
  return reached.size > 0;
}

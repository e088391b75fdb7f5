// Many programs are judged by their verbs alone. A table lists those, so that a rule need not spell each out.
import { option, type Run } from '../../shell/effects.js';
import { matchesWildcard } from '../../shell/wildcard.js';

/**
 * Programs, with spaces between them, and their phrases, with commas between them.
 * A phrase is words that follow one another: `a|b` is a choice, `*` a wildcard, `^` the first word,
 * `+name` an option that must be given and `!name` one that must not.
 */
export type VerbTable = Readonly<Record<string, string>>;

export function matchesVerbs(table: VerbTable, run: Run): boolean {
  for (const programs in table) {
    if (!` ${programs} `.includes(` ${run.program} `)) continue;
    if (table[programs]?.split(', ').some((phrase) => matchesPhrase(phrase, run))) return true;
  }
  return false;
}

export function wordsOf({ subcommand, operands }: Run): string[] {
  return [...(subcommand ? [subcommand] : []), ...operands.map(({ text }) => text)].map((word) => word.toLowerCase());
}

function matchesPhrase(phrase: string, run: Run): boolean {
  const terms = phrase.replace('^', '').split(' ').filter(Boolean);
  const isGiven = (term: string): boolean => option(run, ...term.slice(1).split('|')) !== undefined;
  if (terms.some((term) => (term.startsWith('+') && !isGiven(term)) || (term.startsWith('!') && isGiven(term))))
    return false;
  const wanted = terms.filter((term) => !/^[+!]/.test(term));
  const words = wordsOf(run);
  const fitsAt = (start: number): boolean =>
    wanted.every(
      (term, at) =>
        start + at < words.length && term.split('|').some((choice) => matchesWildcard(choice, words[start + at] ?? '')),
    );
  return fitsAt(0) || (!phrase.startsWith('^') && words.some((_, start) => fitsAt(start)));
}

const REHEARSALS = ['dry-run', 'dryrun', 'dry', 'dry_run', 'pretend', 'what-if', 'preview', 'preview-only', 'simulate'];

export function isDryRun(run: Run): boolean {
  const given = option(run, ...REHEARSALS);
  return given !== undefined && !/^(?:none|false|0)$/.test(given.value?.text ?? '');
}

import type { Run } from '../../shell/effects.js';
import { matchesWildcard } from '../../shell/wildcard.js';

/** A policy's command pattern: a program, and words that must follow it in order. */
export function matchesCommand(pattern: string, run: Run): boolean {
  const [program = '', ...words] = pattern.split(/\s+/).flatMap(splitOption);
  if (!matchesWildcard(program.slice(program.lastIndexOf('/') + 1).toLowerCase(), run.program)) return false;
  const spelled = run.args.flatMap(({ text }) => splitOption(text));
  const options = run.options.map(({ name }) => `--${name}`);
  const positional = [run.subcommand, ...run.operands.map(({ text }) => text)];
  // An option may stand anywhere and be spelled short, and a subcommand may have an alias.
  const plain = words.filter((word) => !word.startsWith('-'));
  const hasOptions = words.every(
    (word) => plain.includes(word) || [...spelled, ...options].some((text) => matchesWildcard(word, text)),
  );
  return hasOptions && (followsInOrder(plain, spelled) || followsInOrder(plain, positional));
}

/** `--name=value` and `--name value` are the same. */
function splitOption(word: string): string[] {
  const at = word.indexOf('=');
  return word.startsWith('-') && at > 0 ? [word.slice(0, at), word.slice(at + 1)] : [word];
}

function followsInOrder(patterns: readonly string[], words: readonly string[]): boolean {
  let matched = 0;
  for (const word of words) if (matched < patterns.length && matchesWildcard(patterns[matched] ?? '', word)) matched++;
  return matched === patterns.length;
}

// Runs the rules over the facts, lifts what the policy excepts, and words each hit.
import { oneLine } from '../../core/escape.js';
import { maskSecrets } from '../../secrets/index.js';
import { ofKind, type Effect } from '../../shell/effects.js';
import { show } from '../../shell/value.js';
import { matchesWildcard } from '../../shell/wildcard.js';
import type { Hit } from '../action.js';
import { grantsAny } from '../paths/globs.js';
import type { PolicyException } from '../policy/policy.js';
import type { Finding, Rule } from '../rules/rule.js';
import { matchesCommand } from './command-patterns.js';
import { isInBuildOutput, type Facts } from './facts.js';
import { MAX_HITS_OF_A_RULE, MAX_QUOTE_LENGTH } from './limits.js';

/** Far more than is shown, so that a secret that begins in a quote is seen whole. */
const MASKED_LENGTH = 64 * MAX_QUOTE_LENGTH;

/** `command` is the text that the effects' spans point into. */
export async function applyRules(rules: readonly Rule[], facts: Facts, command?: string): Promise<Hit[]> {
  const hits = new Map<string, Hit>();
  // A diff is reported whole, and an agent needs only enough to understand the refusal.
  const most = facts.machine ? MAX_HITS_OF_A_RULE : Infinity;
  for (const rule of rules) {
    let found = 0;
    for await (const finding of rule.check(facts)) {
      if (isExcepted(rule, finding, facts) || isBuildOutput(finding, facts)) continue;
      const hit = toHit(rule, finding, facts, command);
      const key = [hit.rule, hit.message, hit.target, hit.line].join('\n');
      if (!hits.has(key)) hits.set(key, hit);
      if (++found >= most) break;
    }
  }
  return [...hits.values()];
}

const effectOf = (finding: Finding): Effect | undefined => finding.effect ?? finding.file?.effect;

function isExcepted(rule: Rule, finding: Finding, facts: Facts): boolean {
  const covers = ({ paths, commands }: PolicyException): boolean =>
    (finding.file !== undefined && grantsAny(paths, finding.file.place)) ||
    commands.some((pattern) => coversCommand(pattern, finding, facts));
  return facts.policy.exceptions.some((exception) => exception.rule === rule.id && covers(exception));
}

function coversCommand(pattern: string, finding: Finding, { effects }: Facts): boolean {
  const effect = effectOf(finding);
  // A redirection beside an excepted command is not that command's doing.
  if (!effect || (effect.kind !== 'run' && !effect.by && !effect.within)) return false;
  const named = pattern
    .split(/\s+/)
    .slice(2)
    .filter((word) => !word.startsWith('-'));
  const runs = ofKind(effects, 'run').filter(
    ({ span }) => span.start === effect.span.start && span.end === effect.span.end,
  );
  // An exception for installing one package must not carry a second along.
  const isOtherPackage =
    effect.kind === 'install' &&
    !effect.within &&
    named.length > 0 &&
    !named.some((word) => matchesWildcard(word, effect.name.text));
  return (
    !isOtherPackage && runs.some((run) => matchesCommand(pattern, run) && (!run.within || run.within === effect.within))
  );
}

/** A copy of a migration or a manifest in ignored build output is not the real one. */
function isBuildOutput({ file, sparesBuildOutput }: Finding, facts: Facts): boolean {
  return sparesBuildOutput === true && file?.place.area === 'repository' && isInBuildOutput(file.place.path, facts);
}

function toHit(rule: Rule, finding: Finding, facts: Facts, command: string | undefined): Hit {
  const { message, file, line, layer, unresolved, detail } = finding;
  const { why, fix } = rule.messages[message] ?? { why: rule.summary, fix: '' };
  const path = file && shorten(file.place.path, Infinity);
  const quote = shorten(quoteOf(finding, facts, command));
  return {
    rule: rule.id,
    category: rule.id === 'forbidden-path' ? 'forbidden-path' : 'safety-rail',
    message,
    why: detail ? `${why} (${shorten(detail)})` : why,
    fix,
    quote,
    target: shorten(finding.target ?? (file ? `path:${file.place.key.slice(1)}` : `${rule.id}:${message}`), Infinity),
    ...(path !== undefined && { path }),
    ...(line !== undefined && { line }),
    ...(layer && { layer }),
    ...(unresolved && { unresolved }),
    ...(rule.level === 'soft' && { soft: true }),
  };
}

function quoteOf(finding: Finding, { tool, machine }: Facts, command: string | undefined): string {
  if (finding.quote !== undefined) return finding.quote;
  const effect = effectOf(finding);
  const { start, end } = finding.span ?? effect?.span ?? { start: 0, end: 0 };
  if (effect?.within) {
    const { file, line, text } = effect.within;
    return `${file.replace(`${machine?.workspace.root}/`, '')}:${line}: ${text}`;
  }
  if (command === undefined || start === end) return finding.file?.place.path ?? tool ?? effectText(effect);
  // A part of a command may cut a secret off from what shows it to be one.
  const [part, whole] = [command.slice(start, end), command.slice(effect?.span.start, effect?.span.end)];
  return whole.length <= MASKED_LENGTH && maskSecrets(whole) === whole ? part : whole;
}

function effectText(effect: Effect | undefined): string {
  if (effect?.kind === 'install') return effect.name.text;
  return effect?.kind === 'run' ? [effect.program, ...effect.args.map(({ text }) => text)].join(' ') : '';
}

function shorten(text: string, width = MAX_QUOTE_LENGTH): string {
  return oneLine(show(maskSecrets(text.slice(0, MASKED_LENGTH))), width);
}

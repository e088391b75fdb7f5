import { BollardError } from '../../core/errors.js';
import { oneLine, singleQuoted } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import { formatTable } from '../../core/table.js';
import type { Hit } from '../../rails/action.js';
import { judgeAction, type Judgement } from '../../rails/judge-action.js';
import { colors, print, printJson, raiseExitCode } from '../output.js';

const EFFECTS_SHOWN = 200;

/** `bollard explain -- COMMAND`. One word is a whole command line, and several are its words. */
export async function explainCommand(words: readonly string[], { format }: { format: string }): Promise<void> {
  const command = words.length === 1 ? words.join('') : words.map(quoteIfNeeded).join(' ');
  if (command.trim() === '') {
    throw new BollardError('no command to explain', {
      advice: 'Give one after `--`, as in: bollard explain -- git push -f',
    });
  }
  const judgement = await judgeAction({ kind: 'shell', command }, { cwd: process.cwd() });
  if (format === 'text') printJudgement(judgement);
  else printJson(judgement);
  const { hits } = judgement;
  if (hits.length > 0) raiseExitCode(hits.every(({ unresolved }) => unresolved) ? Exit.undecided : Exit.blocked);
}

function quoteIfNeeded(word: string): string {
  const isOperator = /^(?:&&|\|\|?|;|\d?>>?|<)$/.test(word);
  return isOperator || /^[\w@%+=:,./~*-]+$/.test(word) ? word : singleQuoted(word);
}

function printJudgement({ effects, hits, warnings, policy }: Judgement): void {
  const rows = effects
    .slice(0, EFFECTS_SHOWN)
    .map(({ kind, subject, within }) => [`  ${kind}`, oneLine(subject, 100), colors.dim(oneLine(within ?? ''))]);
  print(colors.bold('Effects'));
  print(rows.length > 0 ? formatTable(rows) : '  none');
  if (effects.length > EFFECTS_SHOWN) print(`  and ${effects.length - EFFECTS_SHOWN} more`);
  for (const hit of hits)
    printHit(colors.red(`BLOCKED:${hit.category} ${hit.layer ? `(${hit.layer})` : hit.rule}`), hit);
  for (const hit of warnings) printHit(colors.yellow(`warning ${hit.rule}`), hit);
  const source = policy ? oneLine(policy) : 'the default policy';
  print(hits.length > 0 ? `\nRefused by ${source}.` : `\n${colors.green('Passes')} under ${source}.`);
}

function printHit(label: string, { why, quote, fix }: Hit): void {
  print(`\n${label}: ${oneLine(why)}\n  Found: ${quote}\n  Instead: ${oneLine(fix)}`);
}

import { Option, type Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import { plural } from '../../core/values.js';
import { colors, print, printJson, raiseExitCode } from '../output.js';
import { changeFrom, changeOptions, type ChangeFlags } from './check.js';

export interface DiffFlags extends ChangeFlags {
  diff?: boolean;
  key?: string;
}

export function addDiffOptions(command: Command): void {
  const options = [
    new Option('--diff', 'accept what `bollard check` fails on, for this exact change').conflicts([
      'last',
      'item',
      'all',
    ]),
    ...[...changeOptions(), new Option('--key <file>', 'sign with this SSH key, so that the decision holds in CI')].map(
      (option) => option.implies({ diff: true }),
    ),
  ];
  for (const option of options) command.addOption(option.helpGroup('On a change, not a run:'));
}

export async function decideOnDiff(
  run: string | undefined,
  flags: DiffFlags & { go?: boolean; why: string; format: string },
  by: string,
): Promise<void> {
  if (!flags.go)
    throw new BollardError('--diff takes only --go', {
      advice: 'A change that fails keeps failing without a decision.',
    });
  const { decideDiff } = await import('../../rails/check/decide-diff.js');
  const { findingText } = await import('../../rails/check/report.js');
  const decided = await decideDiff({ ...(await changeFrom(flags)), run }, { by, why: flags.why, key: flags.key });
  const { file, signed_by: signer, cleared, still_failing: secrets } = decided;
  if (secrets.length > 0) raiseExitCode(Exit.blocked);
  if (flags.format === 'json') return printJson(decided);
  print(`Go on ${plural(cleared.length, 'finding')}:`);
  for (const { rule, file: path, quote } of cleared) print(`  ${oneLine(rule)}  ${oneLine(path ?? quote)}`);
  print(
    signer === null
      ? '\nIt holds on this machine until those files change again. CI needs an approval, or --key.'
      : `\nSigned by ${oneLine(signer)}. Commit ${oneLine(file)} with the change.`,
  );
  for (const secret of secrets) print(`\n${findingText(secret, colors)}\n  A signature does not clear a secret.`);
}

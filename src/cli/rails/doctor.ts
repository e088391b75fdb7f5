import type { Command } from 'commander';
import { oneLine } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import type { Checkup } from '../../rails/install/doctor.js';
import { maskDeep } from '../../secrets/index.js';
import { examples, formatOption } from '../options.js';
import { colors, print, printJson, raiseExitCode } from '../output.js';
import { shownPath } from './shown-path.js';

const MARKS = {
  ok: colors.green('ok  '),
  note: colors.dim('note'),
  warning: colors.yellow('warn'),
  failure: colors.red('FAIL'),
};

export function doctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('prove that each installed hook fires and refuses, and name what could make a client skip it')
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard doctor', 'bollard doctor --format json'))
    .action(async ({ format }: { format: string }) => {
      const { examine } = await import('../../rails/install/doctor.js');
      const { projectRoot } = await import('../../rails/policy/load-policy.js');
      const checks = maskDeep(await examine(projectRoot(process.cwd()), process.env));
      const ok = checks.every(({ remarks }) => remarks.every(({ level }) => level !== 'failure'));
      if (format === 'json') printJson({ ok, checks });
      else print(checks.map(describe).join('\n\n'));
      if (!ok) raiseExitCode(Exit.blocked);
    });
}

function describe({ subject, file, remarks }: Checkup): string {
  const heading = colors.bold(subject) + (file === undefined ? '' : `  ${colors.dim(shownPath(file))}`);
  return [heading, ...remarks.map(({ level, text }) => `  ${MARKS[level]}  ${oneLine(text)}`)].join('\n');
}

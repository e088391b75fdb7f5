import { InvalidArgumentError, Option, type Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import { readInput } from '../../core/read-file.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { MAX_TASK_BYTES } from '../../rails/check/limits.js';
import type { CheckOptions } from '../../rails/check/result.js';
import { addModelOptions, modelFrom, type ModelFlags } from '../model-options.js';
import { examples, formatOption, repeated } from '../options.js';
import { colors, print, printJson, raiseExitCode } from '../output.js';

/** The flags that say which change is meant, shared with `decide --diff`. */
export interface ChangeFlags extends ModelFlags {
  staged?: boolean;
  base?: string;
  task?: string;
}

type Approval = NonNullable<CheckOptions['review']>['approvals'][number];

interface CheckFlags extends ChangeFlags {
  head?: string;
  run?: string;
  approval?: Approval[];
  author?: string[];
  sarif?: string;
  format: string;
}

export function changeOptions(): Option[] {
  return [
    new Option('--staged', 'the change is what is staged').conflicts('base'),
    new Option('--base <ref>', 'the change is the commits that REF does not have'),
    new Option('--task <file>', "the agent's task, to find acceptance criteria that it does not have"),
  ];
}

export async function changeFrom(flags: ChangeFlags): Promise<CheckOptions> {
  const { staged, base } = flags;
  const task = flags.task === undefined ? undefined : await readTask(flags.task);
  const model = await modelFrom(flags);
  if (!model) return { staged, base, task };
  const { reviewChanges } = await import('../../rails/review/review-changes.js');
  return { staged, base, task, moreFindings: (files) => reviewChanges(model, files, task) };
}

async function readTask(file: string): Promise<string> {
  const text = await readInput(file, MAX_TASK_BYTES);
  if (text.trim() !== '') return text;
  throw new BollardError('the task is empty', { file, advice: 'Nothing was checked. Fill it, or leave --task out.' });
}

export function checkCommand(program: Command): void {
  const command = program.command('check').description('PASS or FAIL on a change: by default, all uncommitted work');
  for (const option of changeOptions()) command.addOption(option);
  command
    .option('--head <ref>', 'with --base, the last commit of the change (default: HEAD)')
    .option('--run <id>', 'the run that made it (default: the runs in this repository since the base)')
    .option(
      '--approval <name@commit>',
      'in CI, a reviewer and the commit that they approved; repeatable',
      parseApproval,
    )
    .option('--author <name>', 'in CI, someone who wrote the change, and so cannot approve it; repeatable', repeated)
    .option('--sarif <file>', 'write SARIF here as well')
    .addOption(formatOption('json', 'sarif'))
    .addHelpText(
      'after',
      examples(
        'bollard check',
        'bollard check --staged --task ticket.md',
        'bollard check --base origin/main --format sarif',
      ),
    )
    .action(check);
  addModelOptions(command, 'review the change too');
}

async function check(flags: CheckFlags): Promise<void> {
  const { checkDiff } = await import('../../rails/check/check.js');
  const { checkSarif, checkText } = await import('../../rails/check/report.js');
  const review = { approvals: flags.approval ?? [], authors: flags.author ?? [] };
  const result = await checkDiff({ ...(await changeFrom(flags)), head: flags.head, run: flags.run, review });
  if (flags.format === 'text') print(checkText(result, colors));
  else printJson(flags.format === 'sarif' ? checkSarif(result) : result);
  if (result.verdict === 'FAIL') raiseExitCode(result.complete ? Exit.blocked : Exit.undecided);
  if (flags.sarif !== undefined) writeFileAtomic(flags.sarif, `${JSON.stringify(checkSarif(result), null, 2)}\n`);
}

function parseApproval(text: string, earlier: Approval[] = []): Approval[] {
  const at = text.lastIndexOf('@');
  const [by, commit] = [text.slice(0, Math.max(at, 0)).trim(), text.slice(at + 1)];
  if (by !== '' && /^(?:[\da-f]{40}|[\da-f]{64})$/i.test(commit)) return [...earlier, { by, commit }];
  throw new InvalidArgumentError("Give the reviewer's name, an @, and the commit's whole hash.");
}

import { Option, type Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import type { CaseSelection } from '../../investigate/eval/cases.js';
import type { Candidate, Gate } from '../../investigate/eval/evaluate.js';
import { DEFAULT_LIMITS } from '../../model/limits.js';
import { addModelOptions, modelFrom, type ModelFlags } from '../model-options.js';
import { examples, formatOption, integerBetween, numberBetween, repeated } from '../options.js';
import { print, printJson, printJsonLine, raiseExitCode, showProgress } from '../output.js';
import { evalLiveCommand } from './eval-live.js';
import { evalVetCommand } from './eval-vet.js';

interface SelectionFlags extends Pick<CaseSelection, 'seed' | 'split'> {
  family?: string[];
}

interface EvalFlags extends SelectionFlags, Gate, ModelFlags {
  planner: string;
  trials: number;
  deadline: number;
  format: string;
}

/** Five reads, the word to finish, and the verdict. */
const CALLS_FOR_A_CASE = 7;

export function evalCommand(program: Command): void {
  const command = program
    .command('eval')
    .description('grade a planner against an independent oracle, or vet against labelled skills')
    .addOption(
      new Option('--planner <name|file>', 'a built-in planner, or a module of your own')
        .default('default')
        .conflicts('model'),
    );
  addSelectionOptions(command)
    .option('--trials <n>', 'how many times to run each case', integerBetween(1, 100), 1)
    .option('--deadline <seconds>', 'the time limit of one case', numberBetween(0.001, 300), 300)
    .option(
      '--max-wrong-benign <share>',
      'fail above this share of suspicious cases called benign',
      numberBetween(0, 1),
      0,
    )
    .option('--min-accuracy <share>', 'fail below this share of right verdicts', numberBetween(0, 1), 0.95)
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      examples(
        'bollard eval',
        'bollard eval --planner always-benign',
        'bollard eval --planner ./my-planner.mjs --split dev --trials 3',
        'bollard eval --model openai/qwen3 --family f-02606c4f66',
      ),
    )
    .hook('preSubcommand', refuseEarlyOptions)
    .action(gradePlanner);
  addModelOptions(command, 'be the planner');

  addSelectionOptions(command.command('cases'))
    .description('print the generated cases with their labels, as JSON Lines')
    .addHelpText('after', examples('bollard eval cases --split dev > cases.jsonl'))
    .action(async (flags: SelectionFlags) => (await casesFor(flags)).forEach((testCase) => printJsonLine(testCase)));
  evalVetCommand(command);
  evalLiveCommand(command);
}

// Commander would take them for `eval` itself, and the sub-command would run without them.
function refuseEarlyOptions(command: Command, subcommand: Command): void {
  const early = command.options.find((option) => command.getOptionValueSource(option.attributeName()) === 'cli');
  if (early) command.error(`error: write ${early.long} after \`eval ${subcommand.name()}\``);
}

function addSelectionOptions(command: Command): Command {
  return command
    .option('--seed <n>', 'which set of cases to generate', integerBetween(0, 2 ** 32), 0)
    .addOption(new Option('--split <split>', 'which part of the set').choices(['all', 'dev', 'holdout']).default('all'))
    .option('--family <id>', 'only this family of cases; may be repeated', repeated);
}

async function casesFor(flags: SelectionFlags): Promise<object[]> {
  const { generateCases } = await import('../../investigate/eval/cases.js');
  return generateCases({ ...flags, families: flags.family });
}

async function gradePlanner(flags: EvalFlags): Promise<void> {
  const { evaluate } = await import('../../investigate/eval/evaluate.js');
  const { evaluationText } = await import('../../investigate/eval/report-text.js');
  const report = await evaluate(await candidateFor(flags), {
    ...flags,
    families: flags.family,
    policy: { max_runtime_seconds: flags.deadline },
    onProgress: (done, total) => showProgress(`Running case ${done} of ${total}`),
  });
  if (flags.format === 'json') printJson(report);
  else print(evaluationText(report));
  const { ModelError: failed = 0, BudgetError: ranOut = 0 } = report.metrics.all.reasons;
  if (flags.model && failed + ranOut > 0) raiseExitCode(Exit.undecided);
  if (!report.passed) raiseExitCode(Exit.blocked);
}

async function candidateFor(flags: EvalFlags): Promise<Candidate> {
  if (flags.model) await checkCallsSuffice(flags);
  const model = await modelFrom(flags);
  if (model) {
    const { modelPlanner } = await import('../../investigate/review/model-planner.js');
    return { name: model.name, make: () => modelPlanner(model), spending: () => model.spending };
  }
  const { plannerNamed } = await import('../../investigate/eval/planners.js');
  return { name: flags.planner, make: await plannerNamed(flags.planner) };
}

// A budget that ran out half way would be paid for, and would grade the budget.
async function checkCallsSuffice(flags: EvalFlags): Promise<void> {
  const calls = (await casesFor(flags)).length * flags.trials * CALLS_FOR_A_CASE;
  if (calls <= (flags.modelMaxCalls ?? DEFAULT_LIMITS.maxCalls)) return;
  throw new BollardError(`these cases take about ${calls} calls, which is more than the budget`, {
    advice: `Nothing was sent. Choose fewer with --split or --family, or add --model-max-calls ${calls} and raise the other limits to match.`,
  });
}

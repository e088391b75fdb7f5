import type { Command } from 'commander';
import { Exit } from '../../core/exit.js';
import type { VetEvalOptions } from '../../vet/eval/score-vet.js';
import { addModelOptions, modelFrom, type ModelFlags } from '../model-options.js';
import { examples, formatOption, integerBetween, numberBetween } from '../options.js';
import { print, printJson, raiseExitCode, showProgress } from '../output.js';

interface EvalVetFlags extends Omit<VetEvalOptions, 'model'>, ModelFlags {
  format: string;
}

export function evalVetCommand(evaluation: Command): void {
  const command = evaluation
    .command('vet')
    .description('score vet on a file of labelled skills')
    .argument('<cases>', 'JSON Lines of {id, files, gate}, or - for stdin')
    .option('--min-caught <share>', 'fail below this share of unsafe skills blocked', numberBetween(0, 1), 0.95)
    .option('--max-wrongly-blocked <share>', 'fail above this share of safe skills stopped', numberBetween(0, 1), 0.03)
    .option('--trials <n>', 'how many times to run each case', integerBetween(1, 100), 1)
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      examples('bollard eval vet examples/labelled-skills.jsonl', 'bollard eval vet cases.jsonl --model openai/qwen3'),
    )
    .action(scoreVet);
  addModelOptions(command, 'review each skill too');
}

async function scoreVet(file: string, flags: EvalVetFlags): Promise<void> {
  const { readLabelledSkills } = await import('../../vet/eval/labelled-skills.js');
  const { evaluateVet } = await import('../../vet/eval/score-vet.js');
  const { vetEvaluationText } = await import('../../vet/eval/report-text.js');
  const evaluation = await evaluateVet(await readLabelledSkills(file), {
    ...flags,
    model: await modelFrom(flags),
    onProgress: (done, total) => showProgress(`Vetting case ${done} of ${total}`),
  });
  if (flags.format === 'json') printJson(evaluation);
  else print(vetEvaluationText(evaluation));
  if (evaluation.rates.model_failure.hits > 0) raiseExitCode(Exit.undecided);
  if (!evaluation.passed) raiseExitCode(Exit.blocked);
}

import type { Command } from 'commander';
import { oneLine } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import { packagePath } from '../../core/package.js';
import { examples, formatOption, numberBetween } from '../options.js';
import { note, print, printJson, raiseExitCode, showProgress } from '../output.js';

interface LiveFlags {
  protocol?: string;
  confirmSpend?: number;
  out: string;
  dryRun?: boolean;
  format: string;
}

export function evalLiveCommand(evaluation: Command): void {
  evaluation
    .command('live')
    .description('run the capped smoke test against a real model, which costs money')
    .option('--confirm-spend <usd>', "the protocol's cap, to show that you accept it", numberBetween(0, 1e6))
    .option('--protocol <file>', 'another protocol (default: examples/live-protocol.json)')
    .option('--out <folder>', 'where to write the result and the exchanges', 'live-run')
    .option('--dry-run', 'check the protocol and print its worst case, sending nothing')
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      examples('bollard eval live --dry-run', 'BOLLARD_LIVE_EVAL=1 bollard eval live --confirm-spend 10'),
    )
    .action(runProtocol);
}

async function runProtocol(flags: LiveFlags): Promise<void> {
  const { readPlan } = await import('../../investigate/eval/live/protocol.js');
  const plan = readPlan(flags.protocol ?? packagePath('examples', 'live-protocol.json'));
  const { protocol, worstCostUsd } = plan;
  const outline = oneLine(
    `${protocol.model} on ${protocol.cases} cases: at most ${protocol.max_model_calls} calls and ` +
      `US$${worstCostUsd.toFixed(2)}, under a cap of US$${protocol.max_cost_usd}.`,
  );
  if (flags.dryRun)
    return flags.format === 'json' ? printJson({ protocol, worst_cost_usd: worstCostUsd }) : print(outline);

  note(outline);
  const { runLive } = await import('../../investigate/eval/live/run.js');
  const { liveRunText } = await import('../../investigate/eval/report-text.js');
  const run = await runLive(plan, {
    confirmedSpend: flags.confirmSpend,
    out: flags.out,
    onProgress: (done, total) => showProgress(`Running case ${done} of ${total}`),
  });
  if (flags.format === 'json') printJson(run);
  else print(`${liveRunText(run)}\nThe result and the exchanges are in ${oneLine(flags.out)}`);
  if (run.status !== 'completed') raiseExitCode(Exit.undecided);
}

import type { Command } from 'commander';
import { examples, formatOption } from '../options.js';
import { print, printJson } from '../output.js';

export function requestCommand(program: Command): void {
  program
    .command('request')
    .description('record a blocker for a person (for agents; it lifts nothing)')
    .requiredOption('--why <text>', 'what is needed, and why')
    .option('--run <run>', 'the run to record it in (default: the one that runs this command)')
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard request --why "The export needs a CSV library; csv-stringify would do"'))
    .action(async ({ why, run, format }: { why: string; run?: string; format: string }) => {
      const { projectRoot } = await import('../../rails/policy/load-policy.js');
      const { recordRequest } = await import('../../rails/runs/request.js');
      const recorded = recordRequest({ why, run, root: projectRoot(process.cwd()) });
      if (format === 'json') printJson(recorded);
      else
        print(
          `Recorded as item ${recorded.item} of run ${recorded.run}, for a person to read. The rails are unchanged.`,
        );
    });
}

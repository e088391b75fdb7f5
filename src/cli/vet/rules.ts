import { Argument, type Command } from 'commander';
import { examples, formatOption } from '../options.js';

export function rulesCommand(program: Command): void {
  program
    .command('rules')
    .description('list the rules of vet, the rails and check')
    .addArgument(new Argument('[job]', 'only the rules of this job').choices(['vet', 'rails', 'check']))
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard rules', 'bollard rules vet --format json'))
    .action(async (job: string | undefined, { format }: { format: string }) =>
      (await import('./rules-action.js')).listRules(job, format),
    );
}

import type { Command } from 'commander';
import { examples, integerBetween } from '../options.js';
import type { WaiveFlags } from './waive-action.js';

export function waiveCommand(program: Command): void {
  program
    .command('waive')
    .description('accept a finding of vet, for as long as its file stays the same')
    .argument('<path>', 'the skill, as you would give it to vet')
    .argument('<rule>', 'the rule that made the finding, or unread-content')
    .requiredOption('--why <text>', 'why it is acceptable')
    .option('--file <file>', "only in this file, relative to the skill's folder")
    .option('--line <n>', 'only on this line', integerBetween(1, 1e9))
    .option('--waivers <file>', 'where to record it (default: .bollard/waivers.yaml)')
    .addHelpText(
      'after',
      examples(
        'bollard waive skills/deploy runs-remote-code --why "Our own installer, reviewed in SEC-142"',
        'bollard waive skills/report unread-content --file scripts/chart.rb --why "Read line by line"',
      ),
    )
    .action(async (path: string, rule: string, flags: WaiveFlags) =>
      (await import('./waive-action.js')).runWaive(path, rule, flags),
    );
}

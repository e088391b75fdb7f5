import type { Command } from 'commander';
import { examples, formatOption } from '../options.js';

export function explainCommand(program: Command): void {
  program
    .command('explain')
    .description('describe a rule, or show how the rails read and judge a command')
    .usage('[options] RULE | -- COMMAND')
    .argument('<words...>', 'a rule, an auto-fail or dimension such as AF3, or a command after --')
    .addOption(formatOption('json'))
    .addHelpText(
      'after',
      examples('bollard explain code-sends-data', 'bollard explain AF3', 'bollard explain -- git push --force'),
    )
    .action(async (words: string[], options: { format: string }) => {
      const [name = ''] = words;
      const isCommand = process.argv.includes('--') || words.length > 1 || /\s/.test(name);
      if (isCommand) await (await import('../rails/explain-command.js')).explainCommand(words, options);
      else (await import('./rules-action.js')).explainRule(name, options.format);
    });
}

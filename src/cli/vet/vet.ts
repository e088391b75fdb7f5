import type { Command } from 'commander';
import { addModelOptions } from '../model-options.js';
import { examples, formatOption, integerBetween, numberBetween } from '../options.js';
import type { VetFlags } from './vet-action.js';

export function vetCommand(program: Command): void {
  const command = program
    .command('vet')
    .description('check whether agent skills are safe to load, without running them')
    .argument('[paths...]', 'a SKILL.md, a folder, a plugin, a .zip or .skill, a git URL, or - for stdin')
    .option('--installed', 'vet every skill that the known agents would load here')
    .option('--fetch', "fetch and vet a marketplace's remote plugins")
    .option('--threshold <share>', 'the least score that passes (default: 0.8)', numberBetween(0, 1))
    .option('--base <ref>', 'fail only on what has come in since this git ref')
    .addOption(formatOption('json', 'jsonl', 'sarif', 'markdown'))
    .option('-v, --verbose', 'show the findings of skills that pass too')
    .option('--out <dir>', "write each skill's Markdown report and score JSON under this folder")
    .option('--html <file>', 'write one self-contained HTML report')
    .option('--waivers <file>', 'accepted findings (default: .bollard/waivers.yaml)')
    .option('--no-waivers', 'use no waivers')
    .option('--lock <file>', 'skills vetted earlier (default: .bollard/skills.lock)')
    .option('--update-lock', 'record each skill that passes in the lock file')
    .option('--locked', 'fail on a skill that is not in the lock file as it is now')
    .option('--jobs <n>', 'threads to use (default: by the number of skills and cores)', integerBetween(1, 64))
    .addHelpText(
      'after',
      examples(
        'bollard vet ./skills/pdf-tools',
        'bollard vet --installed',
        'bollard vet https://git.example.com/acme/skills#v2',
        'bollard vet . --base origin/main --format sarif > skills.sarif',
      ) + '\n\nExit codes: 0 passed, 1 blocked, 2 something could not be read.',
    )
    .action(async (paths: string[], flags: VetFlags) => (await import('./vet-action.js')).runVet(paths, flags));
  addModelOptions(command, 'review each skill too');
}

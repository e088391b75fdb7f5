import type { Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { Investigation } from '../../investigate/pipeline/index.js';
import { examples, formatOption, integerBetween } from '../options.js';
import { colors, print, printJson } from '../output.js';
import { storeOption } from '../service/store-option.js';

interface ShowFlags {
  store?: string;
  revision?: number;
  html?: string;
  format: 'text' | 'json';
}

export function showCommand(program: Command): void {
  program
    .command('show')
    .summary('print an investigation with its evidence and audit trail')
    .description('Print an investigation with its evidence, its audit trail and its revisions.')
    .argument('<id>', "an investigation's id, its first six or more digits, or the event's auditID")
    .addOption(storeOption("where to look (default: recent runs of investigate, then the service's store)"))
    .option('--revision <number>', 'an earlier revision instead of the current one', integerBetween(1, 2 ** 30))
    .option('--html <file>', 'also write it as one self-contained HTML page')
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard show inv-54c475712dc7', 'bollard show 54c475 --store .store --revision 1'))
    .action(show);
}

async function show(id: string, flags: ShowFlags): Promise<void> {
  const investigation = await find(id, flags);
  if (flags.html) {
    const { investigationsReport } = await import('../../console/investigations/report.js');
    writeFileAtomic(flags.html, investigationsReport([investigation.result], [investigation], []));
  }
  if (flags.format === 'json') return printJson(investigation);
  const { investigationText } = await import('../../investigate/pipeline/text.js');
  print(investigationText(investigation, colors));
}

async function find(id: string, { store, revision }: ShowFlags): Promise<Investigation> {
  const { readInvestigation } = await import('../../investigate/pipeline/index.js');
  const { defaultStores } = await import('../../store/locations.js');
  for (const location of store === undefined ? defaultStores() : [store]) {
    const investigation = await readInvestigation(location, id, revision);
    if (investigation) return investigation;
  }
  throw new BollardError(`no investigation ${revision ? `with a revision ${revision} ` : ''}matches "${id}"`, {
    advice: 'Check the id. If `investigate` or `serve` was given a --store, give the same one here.',
  });
}

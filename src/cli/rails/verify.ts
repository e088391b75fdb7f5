import type { Command } from 'commander';
import { toBollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import { bollardHome } from '../../core/home.js';
import { plural } from '../../core/values.js';
import { examples, formatOption } from '../options.js';
import { colors, print, printJson, raiseExitCode, reportError } from '../output.js';

interface Verification {
  /** What was read whole, by kind. */
  checked: Record<string, number>;
  problems: { subject: string; problem: string }[];
}

export function verifyCommand(program: Command): void {
  program
    .command('verify')
    .description("find edited or missing entries in the runs' ledgers, or in an investigation store")
    .argument('[run]', 'one run (default: all of them)')
    .option('--store <location>', "check this store (a folder or a PostgreSQL URL) and not the runs' ledgers")
    .addOption(formatOption('json'))
    .addHelpText('after', examples('bollard verify', 'bollard verify 0588f5f7', 'bollard verify --store ./store'))
    .action(async (run: string | undefined, { store, format }: { store?: string; format: string }) => {
      const parts = [
        ...(store === undefined || run !== undefined ? [await verifyRuns(run)] : []),
        ...(store === undefined ? [] : [await verifyInvestigations(store)]),
      ];
      const checked = Object.fromEntries(parts.flatMap((part) => Object.entries(part.checked)));
      const problems = parts.flatMap((part) => part.problems);
      if (format === 'json') printJson({ ok: problems.length === 0, checked, problems });
      else print(describe({ checked, problems }));
      if (problems.length > 0) raiseExitCode(Exit.blocked);
    });
}

async function verifyRuns(run: string | undefined): Promise<Verification> {
  const { runFiles, runIds } = await import('../../rails/ledger/files.js');
  const { readAndVerify } = await import('../../rails/ledger/verify.js');
  const { findRun } = await import('../../rails/runs/runs.js');
  const home = bollardHome();
  const checked = { runs: 0, entries: 0 };
  const problems: Verification['problems'] = [];
  for (const files of run === undefined ? runIds(home).map((id) => runFiles(home, id)) : [findRun(home, run)]) {
    try {
      const reading = readAndVerify(files);
      checked.runs++;
      checked.entries += reading.entries.length;
      for (const { file, line, problem } of reading.problems) {
        problems.push({ subject: line === undefined ? file : `${file}:${line}`, problem });
      }
    } catch (error) {
      reportError(error);
      problems.push({ subject: files.folder, problem: `not checked: ${toBollardError(error).message}` });
    }
  }
  return { checked, problems };
}

async function verifyInvestigations(location: string): Promise<Verification> {
  const { openStore, usingStore } = await import('../../store/store.js');
  const { verifyStore } = await import('../../store/verify.js');
  const { problems, ...checked } = await usingStore(await openStore(location, { create: false }), verifyStore);
  return { checked, problems };
}

function describe({ checked, problems }: Verification): string {
  const tally = Object.entries(checked).map(([kind, count]) => `${kind}: ${count}`);
  const verdict = problems.length === 0 ? colors.green('Intact') : colors.red(plural(problems.length, 'problem'));
  const lines = problems.map(({ subject, problem }) => oneLine(`${subject}: ${problem}`));
  return [...lines, `${verdict} (${tally.join(', ')})`].join('\n');
}

import { BollardError, errorHeadline } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { maskSecrets } from '../../secrets/index.js';
import type { VetOptions } from '../../vet/options.js';
import { writeReports } from '../../vet/report/out-folder.js';
import { fullPath } from '../../vet/report/wording.js';
import type { VetResult } from '../../vet/result.js';
import { scan } from '../../vet/scan.js';
import { exitCodeOf } from '../../vet/verdict.js';
import { modelFrom, type ModelFlags } from '../model-options.js';
import { note, raiseExitCode, reportError, showProgress, warn } from '../output.js';
import { tuneOptimiser } from './optimiser.js';
import { printerFor, type Format } from './printers.js';

export interface VetFlags extends Omit<VetOptions, 'model'>, ModelFlags {
  format: Format;
  verbose?: boolean;
  out?: string;
  html?: string;
  locked?: boolean;
}

export async function runVet(paths: string[], flags: VetFlags): Promise<void> {
  if (paths.length === 0 && !flags.installed)
    throw new BollardError('nothing to vet', { advice: 'Name a skill, as in `bollard vet .`, or add --installed.' });
  let [total, done] = [0, 0];
  const printer = printerFor(flags.format, () => flags.verbose === true || total === 1);
  const problems: string[] = [];
  const forHtml: VetResult[] = [];
  const model = await modelFrom(flags);
  const onStart = (count: number): void => {
    total = count;
    tuneOptimiser(count);
  };
  for await (const outcome of scan(paths, { ...flags, model, onStart })) {
    if (outcome instanceof Error) {
      problems.push(maskSecrets(errorHeadline(outcome)));
      reportError(outcome);
    } else {
      printer.add(outcome);
      settle(outcome, flags);
      if (flags.html) forHtml.push(outcome);
      showProgress(`Vetted ${++done} of ${total}`);
    }
    await takeSignals();
  }
  printer.end(problems);
  if (flags.updateLock) note('The skills that passed are recorded in the lock file.');
  if (flags.html) {
    const { skillsReport } = await import('../../console/skills/report.js');
    writeFileAtomic(flags.html, skillsReport(forHtml, problems));
  }
}

function settle(result: VetResult, { out, locked, format }: VetFlags): void {
  raiseExitCode(exitCodeOf(result));
  const unread = result.unread.find(({ needed }) => needed);
  // The text report says this already. Behind any other, a person would see only the exit code.
  if (unread && format !== 'text') {
    const advice = 'The result is incomplete. Mend it, or review it yourself and use `bollard waive`.';
    reportError(new BollardError(unread.reason, { file: fullPath(result, unread.file), line: unread.line, advice }));
  }
  if (locked && result.lock?.status !== 'unchanged') {
    warn(
      `${result.path} ${result.lock?.status === 'changed' ? 'changed since it was locked' : 'is not in the lock file'}`,
    );
    raiseExitCode(Exit.blocked);
  }
  if (out !== undefined) writeReports(out, result);
}

/** Vetting never waits for anything, so Ctrl-C and a closed pipe would go unnoticed until the end. */
function takeSignals(): Promise<void> {
  return new Promise((resolve) =>
    process.stdout.writableNeedDrain ? process.stdout.once('drain', resolve) : setImmediate(resolve),
  );
}

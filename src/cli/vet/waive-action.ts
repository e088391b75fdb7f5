import { existsSync } from 'node:fs';
import { relative } from 'node:path';
import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { plural } from '../../core/values.js';
import { vet } from '../../vet/index.js';
import { isInside, recordPath, WAIVERS_FILE } from '../../vet/records/paths.js';
import { appendWaivers, draftWaivers } from '../../vet/records/waivers-file.js';
import { UNREAD_RULE } from '../../vet/records/waivers.js';
import type { VetResult } from '../../vet/result.js';
import { print } from '../output.js';

export interface WaiveFlags {
  why: string;
  file?: string;
  line?: number;
  waivers?: string;
}

export async function runWaive(path: string, rule: string, flags: WaiveFlags): Promise<void> {
  const record = flags.waivers ?? recordPath(WAIVERS_FILE, process.cwd());
  const { results, problems } = await vet([path], { waivers: existsSync(record) && record, lock: false });
  if (problems[0]) throw problems[0];
  const waivers = draftWaivers(results, { rule, file: flags.file, line: flags.line, reason: flags.why });
  if (waivers.length === 0) throw nothingToWaive(path, rule, results);
  const holder = results.find(
    (result) => waivers.some(({ skill }) => skill === result.skill_name) && isInside(result.path, record),
  );
  if (holder && flags.waivers === undefined) {
    throw new BollardError('the waivers file would lie inside the skill, and a skill cannot waive itself', {
      file: record,
      advice: 'Run this from outside the skill, or name a file with --waivers here and whenever you run vet.',
    });
  }
  appendWaivers(record, waivers);
  print(`Waived ${plural(waivers.length, 'finding')} of ${rule} in ${oneLine(relative('.', record))}:`);
  for (const { skill, file, line } of waivers) print(`  ${oneLine(`${skill}: ${file}:${line}`)}`);
  print('Each lapses when its file changes.');
}

function nothingToWaive(path: string, rule: string, results: VetResult[]): BollardError {
  const rules = results.flatMap(({ details, complete }) => [
    ...details.map((finding) => finding.rule),
    ...(complete ? [] : [UNREAD_RULE]),
  ]);
  const advice =
    rules.length > 0 ? `It has open findings of: ${[...new Set(rules)].join(', ')}.` : 'It has no open findings.';
  return new BollardError(`no open finding of ${rule} there`, { file: path, advice });
}

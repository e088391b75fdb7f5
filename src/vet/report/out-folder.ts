import { join, resolve } from 'node:path';
import { sha256 } from '../../core/hash.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { isRecord } from '../../core/values.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { LIMITS } from '../limits.js';
import { parseManifest } from '../read/plugin.js';
import type { VetResult } from '../result.js';
import { markdownReport } from './markdown.js';

const [REPORT, SCORE] = ['skill_safety_report.md', 'skill_safety_score.json'];
const LONGEST_NAME = 64;

/** Writes a skill's two files. Where another skill has its name, in this run or an earlier one, a suffix is added. */
export function writeReports(out: string, result: VetResult): void {
  // The name is the author's text, so it must not be able to choose the folder.
  const name = result.skill_name.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, LONGEST_NAME) || 'skill';
  const plain = join(out, 'evals', 'skill-tests', name);
  const owner = ownerOf(plain) ?? identityOf(result);
  const folder = owner === identityOf(result) ? plain : `${plain}-${sha256(identityOf(result)).slice(0, 8)}`;
  writeFileAtomic(join(folder, REPORT), `${markdownReport(result)}\n`);
  writeFileAtomic(join(folder, SCORE), `${JSON.stringify(result, null, 2)}\n`);
}

function ownerOf(folder: string): string | undefined {
  const earlier = parseManifest(readTextIfPresent(join(folder, SCORE), LIMITS.recordBytes));
  if (!isRecord(earlier) || typeof earlier.path !== 'string') return undefined;
  return identityOf({ path: earlier.path, main_file: String(earlier.main_file) });
}

function identityOf({ path, main_file }: Pick<VetResult, 'path' | 'main_file'>): string {
  return resolve(path, main_file);
}

import type { VetOptions, VetReport } from './options.js';

/**
 * Vets skills without running any of their code. An input is a SKILL.md, a folder, an archive or a git URL.
 *
 * @example
 * const { results, problems } = await vet(['./skills']);
 * const safe = problems.length === 0 && results.every(({ blocked, complete }) => !blocked && complete);
 */
export async function vet(inputs: readonly string[], options: VetOptions = {}): Promise<VetReport> {
  const { scan } = await import('./scan.js');
  const report: VetReport = { results: [], problems: [] };
  for await (const outcome of scan(inputs, options)) {
    if (outcome instanceof Error) report.problems.push(outcome);
    else report.results.push(outcome);
  }
  return report;
}

import { deservesDetail, investigationsReport } from '../../console/investigations/report.js';
import { BollardError } from '../../core/errors.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { ChangeResult, Investigation } from '../../investigate/pipeline/index.js';
import { findInvestigation } from '../../investigate/pipeline/queries.js';
import { openStore, usingStore } from '../../store/store.js';

/** Writes the report of one run of `investigate`, with the evidence that its store holds. */
export async function writeHtmlReport(
  file: string,
  location: string | undefined,
  printed: readonly ChangeResult[],
  problems: readonly string[],
): Promise<void> {
  if (location === undefined) {
    throw new BollardError('no report was written, because the evidence was not kept', {
      file,
      advice: 'Give a writable --store.',
    });
  }
  const detailed = await usingStore(await openStore(location, { create: false }), async (store) => {
    const found: Investigation[] = [];
    for (const result of printed.filter(deservesDetail)) {
      const investigation = await findInvestigation(store, result.investigation_id, result.revision);
      // The printed result also knows the use that was seen in the log and not stored.
      if (investigation) found.push({ ...investigation, result });
    }
    return found;
  });
  writeFileAtomic(file, investigationsReport(printed, detailed, problems));
}

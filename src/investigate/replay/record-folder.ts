// Replay's store: a folder for each investigation, claimed by making it. Local disks only.
import { lstatSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { BollardError, errorCode, toBollardError } from '../../core/errors.js';
import { digestOf } from '../../core/hash.js';
import { makeFolder, removeIfEmpty } from '../../core/make-folder.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { writeFileAtomic } from '../../core/write-file.js';
import {
  findDamage,
  isFinished,
  runInvestigation,
  type FinishedRecord,
  type Inquiry,
  type InvestigationRecord,
  type Planner,
} from '../loop/index.js';
import { metadataOf } from '../loop/journal.js';
import { MAX_RECORD_BYTES } from './limits.js';

const RECORD_VERSION = 1;
const ADVICE = 'It was left as it is. Choose another --output, or remove this folder.';

// Enough of the shape to check the hashes, which cover the rest.
const storedSchema = z.looseObject({
  audit: z.array(z.looseObject({})),
  evidence: z.array(z.looseObject({})),
  bodies: z.looseObject({}),
  result: z.looseObject({}).nullable(),
});

/** Investigates an event once. A second submission gets the saved record, with no call and no write. */
export async function submit(output: string, inquiry: Inquiry, planner: Planner): Promise<FinishedRecord> {
  const investigationId = `inv-${digestOf([inquiry.eventId, inquiry.policy.version])}`;
  const folder = join(output, investigationId);
  const file = join(folder, 'record.json');
  const release = claim(output, folder);
  if (release) {
    const save = (record: InvestigationRecord): void =>
      writeFileAtomic(file, `${JSON.stringify({ version: RECORD_VERSION, ...record }, null, 2)}\n`);
    try {
      const record = await runInvestigation(inquiry, { investigationId, planner, save });
      save(record);
      return record;
    } catch (error) {
      release();
      throw error;
    }
  }
  const saved = readRecord(file);
  if (saved && !isDeepStrictEqual(saved.metadata, metadataOf(inquiry, planner.provenance)))
    throw new BollardError('this event id was investigated with another event, policy or planner', {
      file,
      advice: ADVICE,
    });
  if (saved && isFinished(saved)) return saved;
  throw new BollardError('this investigation is still running, or was stopped part way', {
    file: folder,
    advice: ADVICE,
  });
}

/** Undefined when it is taken. Otherwise the step that gives the claim up, unless a record was saved under it. */
function claim(output: string, folder: string): (() => void) | undefined {
  let removeOutput: () => void;
  try {
    removeOutput = makeFolder(output);
  } catch (error) {
    throw toBollardError(error, output);
  }
  try {
    mkdirSync(folder);
  } catch (error) {
    if (errorCode(error) !== 'EEXIST') throw toBollardError(error, folder);
    if (lstatSync(folder).isDirectory()) return undefined;
    throw new BollardError('a link or a file, where a folder is expected', { file: folder, advice: ADVICE });
  }
  return () => {
    removeIfEmpty(folder);
    removeOutput();
  };
}

export function readRecord(file: string): InvestigationRecord | undefined {
  const text = readTextIfPresent(file, MAX_RECORD_BYTES);
  if (text === undefined) return undefined;
  const refuse = (cause: string): BollardError => new BollardError(cause, { file, advice: ADVICE });
  let stored: InvestigationRecord & { version?: unknown };
  try {
    stored = { ...(JSON.parse(text) as InvestigationRecord) };
  } catch {
    throw refuse('this record is not JSON');
  }
  const { version, ...record } = stored;
  if (version !== RECORD_VERSION) throw refuse(`this release reads records of version ${RECORD_VERSION} only`);
  const damage = storedSchema.safeParse(record).success ? findDamage(record) : 'a field is missing';
  if (damage) throw refuse(`this record is damaged: ${damage}`);
  return record;
}

import { BollardError, type ErrorDetails } from './errors.js';
import { isRecord } from './values.js';
import type { LocatedDocument } from './yaml-file.js';

/** Call it before a schema, whose complaint about a new field would hide the cause. */
export function refuseNewerVersion(version: unknown, known: number, place: ErrorDetails): void {
  if (!(typeof version === 'number' && version > known)) return;
  throw new BollardError(
    `it has version ${version}, from a newer release of Bollard; this one reads version ${known}`,
    {
      ...place,
      advice: 'It was not used, and was left untouched. Upgrade Bollard.',
    },
  );
}

/** The same, for a document with a `version` field. */
export function refuseNewerDocument(document: LocatedDocument, known: number): void {
  if (isRecord(document.value)) refuseNewerVersion(document.value.version, known, document.locate(['version']));
}

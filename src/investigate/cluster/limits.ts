import { MiB } from '../../core/limits.js';

/** A snapshot or a manifest. 50,000 bindings take about 50 MiB as kubectl prints them. */
export const MAX_OBJECTS_FILE_BYTES = 256 * MiB;
/** The YAML parser takes far more memory than the JSON one. */
export const MAX_YAML_DOCUMENT_BYTES = 32 * MiB;
/** How many values YAML aliases may add to one document. */
export const MAX_ALIASED_VALUES = 100_000;
export const MAX_LIST_NESTING = 8;
/** How many of the bindings and roles behind a change's gains are kept as its evidence. */
export const MAX_GRANTORS = 200;

import { MiB } from '../../core/limits.js';

/** A snapshot or a manifest. 50,000 bindings take about 50 MiB as kubectl prints them. */
export const MAX_OBJECTS_FILE_BYTES = 256 * MiB;
export const MAX_YAML_FILE_BYTES = 64 * MiB;
/** The YAML parser can take a hundred times its input in memory. A longer list of objects is parsed in runs. */
export const MAX_YAML_DOCUMENT_BYTES = 3 * MiB;
/** How many values YAML aliases may add to one document. */
export const MAX_ALIASED_VALUES = 100_000;
export const MAX_DOCUMENTS = 200_000;
/** After this many, the rest of a file is not read. */
export const MAX_BROKEN_DOCUMENTS = 100;
export const MAX_LIST_NESTING = 8;
/** How many of the bindings and roles behind a change's gains are kept as its evidence. */
export const MAX_GRANTORS = 200;
/** How far the clocks of one cluster's API servers may differ. */
export const MAX_CLOCK_SKEW_MS = 2000;
export const MAX_KUBECONFIG_BYTES = 16 * MiB;

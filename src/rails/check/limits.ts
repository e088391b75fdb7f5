import { KiB, MiB } from '../../core/limits.js';

/** A file past one of these is reported as unread, and the other files are still checked. */
export const MAX_FILE_BYTES = 16 * MiB;
export const MAX_TOTAL_BYTES = 48 * MiB;

/** For the slower parsers. The text before a change counts too. */
export const DEPENDENCY_MANIFESTS = { what: 'dependency manifests', each: MiB, inAll: 8 * MiB };
export const RBAC_MANIFESTS = { what: 'RBAC manifests', each: 16 * MiB, inAll: 16 * MiB };
/** An operator's bundle is long and has few documents. It is many small ones that are slow. */
export const MAX_RBAC_DOCUMENTS = 20_000;
export const AGENT_SETTINGS = { what: "agents' settings", each: 256 * KiB, inAll: MiB };

/** Of the hard rules, and again of the soft ones. The files after that are not judged by them. */
export const MAX_FINDINGS = 10_000;
export const MAX_LINES_FOR_SOFT_RULES = 1_000_000;

export const MAX_CHANGED_FILES = 50_000;
export const MAX_TASK_BYTES = MiB;
export const MAX_DECISION_BYTES = 4 * MiB;
export const MAX_AGENT_DEFINITION_LENGTH = 256 * KiB;

import { KiB, MiB } from '../core/limits.js';

export const MAX_SOURCE_LENGTH = 2 * MiB;
/** Substitutions, wrappers, functions and scripts inside one another. */
export const MAX_DEPTH = 40;
/** A function, script or task inside itself. */
export const MAX_RECURSION = 3;
/** Commands and words, counted each time that a loop or a function repeats them. */
export const MAX_STEPS = 100_000;
/** All the text that is parsed or built from variables, in one reading. */
export const MAX_TEXT_LENGTH = 32 * MiB;
/** Substitutions that are open at once. The parser's time grows with the square of this. */
export const MAX_OPEN_SUBSTITUTIONS = 200;
/** Brackets times length. Quotes can hide nesting from the count above, but not from this. */
export const MAX_PARSING_WORK = 1e9;
/** Here-documents times length, which the parser's time grows with when they are left open. */
export const MAX_HEREDOC_WORK = 2e8;
export const MAX_ARGUMENTS = 10_000;
export const MAX_PATH_LENGTH = 4096;
/** Perl, Ruby, PHP or awk on a command line. */
export const MAX_ONE_LINER_LENGTH = 16 * KiB;
/** A longer list is read once, with an unknown item. */
export const MAX_LOOP_ITEMS = 256;
export const MAX_BRACE_WORDS = 1024;
/** The longest text that is held against a wildcard, which takes its length times the pattern's. */
export const MAX_MATCHED_LENGTH = 512;
/** Folder entries that one glob or search looks at. */
export const MAX_WALKED_ENTRIES = 5000;
/** The values that a variable may have after branches. With more, it is also unknown. */
export const MAX_ALTERNATIVES = 6;

export class LimitReached extends Error {}

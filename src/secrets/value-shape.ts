// What a value looks like: made by a generator, chosen by a person, or standing in for either.

/** Each word in lower, Title and UPPER case only: a random key holds a word in mixed case now and then. */
const inEachCase = (words: string): string =>
  words
    .split(' ')
    .flatMap((word) => [word, word.charAt(0).toUpperCase() + word.slice(1), word.toUpperCase()])
    .join('|');

const STAND_IN = new RegExp(
  inEachCase('example placeholder changeme replace redacted masked dummy sample insert xxxxxx abcdef qwerty'),
);
/** So short that a long random key holds one by chance. */
const SHORT_STAND_IN = new RegExp(inEachCase('your fake todo xxxx'));
const SEQUENCE = /123456|abc123|(\w)\1{6}|\.\.\.|…|\*\*\*/;
const REFERENCE = /^[$%<{[(@!]|^#\{|\$[{(]|\{\{|\{\w+\}|<[\w-]+>/;
/** Words that people put in the passwords of tutorials and tests, and not in real ones. */
const TUTORIAL_WORD =
  /p[a@4][s$5]{2}|pwd|secret|test|mock|demo|admin|token|key|secure|strong|change|default|local|wrong|valid|hunter2|foo|123/i;
const PASSWORD_HASH = /^(?:sha\d{1,3}[-:]|pbkdf2|md5|SCRAM-|ENC[[(])/;

export function isPlaceholder(value: string): boolean {
  if (SHORT_STAND_IN.test(value) && !(value.length >= 36 && looksRandom(value))) return true;
  return STAND_IN.test(value) || SEQUENCE.test(value) || REFERENCE.test(value) || PASSWORD_HASH.test(value);
}

/** Whether a generator made this: most of it is not words, and it mixes letters with digits or cases. */
export function looksRandom(value: string): boolean {
  if (value.length < 12) return false;
  const pieces = value.match(/[A-Z]?[a-z]+|[A-Z]{1,64}(?![a-z])|\d+/g) ?? [];
  const digitRuns = pieces.filter((piece) => /^\d/.test(piece)).length;
  const separators = value.length - pieces.join('').length;
  const changesOfKind = pieces.length - 1 - separators;
  if (digitRuns === pieces.length || changesOfKind < (digitRuns > 0 ? 3 : 8)) return false;
  const inWords = pieces.filter(isPronounceable).join('').length;
  return inWords < 0.65 * (value.length - separators);
}

/** Whether a person may have chosen this as a real password. */
export function looksLikePassword(value: string): boolean {
  if (
    value.length < 8 ||
    TUTORIAL_WORD.test(value) ||
    /[\s/\\]|^\w+[.:]\w+[.:]|^[a-z]+\.[a-z]|[[(].{0,99}[\])]/i.test(value)
  )
    return false;
  return /[a-z]/.test(value) && /\d/.test(value);
}

function isPronounceable(piece: string): boolean {
  return (
    piece.length >= 3 &&
    /[aeiouy]/i.test(piece) &&
    !/[^aeiouy]{5}|q[^ul]|j[^aeiousw]|[^aeioun]x|[^aeiounrt]z/i.test(piece)
  );
}

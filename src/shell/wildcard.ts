// Shell wildcards. The patterns are an adversary's, and a matcher built on regular expressions would backtrack.

export function hasWildcard(text: string): boolean {
  return /[*?[]/.test(text);
}

/** Whether `*`, `?` and `[…]` in the pattern cover the whole text. A star crosses slashes. */
export function matchesWildcard(pattern: string, text: string): boolean {
  let [inPattern, inText, lastStar, resumeAt] = [0, 0, -1, 0];
  while (inText < text.length) {
    if (pattern[inPattern] === '*') {
      [lastStar, resumeAt] = [inPattern++, inText];
      continue;
    }
    const width = matchOne(pattern, inPattern, text.charAt(inText));
    if (width > 0) [inPattern, inText] = [inPattern + width, inText + 1];
    else if (lastStar >= 0) [inPattern, inText] = [lastStar + 1, ++resumeAt];
    else return false;
  }
  while (pattern[inPattern] === '*') inPattern++;
  return inPattern === pattern.length;
}

/** How much of the pattern matches this one character: 0 when it does not. */
function matchOne(pattern: string, at: number, character: string): number {
  const close = pattern[at] === '[' ? pattern.indexOf(']', at + 2) : -1;
  if (close < 0) return pattern[at] === '?' || pattern[at] === character ? 1 : 0;
  const negated = pattern[at + 1] === '!' || pattern[at + 1] === '^';
  return isInSet(pattern.slice(at + (negated ? 2 : 1), close), character) === negated ? 0 : close + 1 - at;
}

function isInSet(set: string, character: string): boolean {
  for (let at = 0; at < set.length; at++) {
    const isRange = set[at + 1] === '-' && at + 2 < set.length;
    if (character >= set.charAt(at) && character <= set.charAt(isRange ? at + 2 : at)) return true;
    if (isRange) at += 2;
  }
  return false;
}

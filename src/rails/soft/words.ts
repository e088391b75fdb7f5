const FILLER = new Set(
  `a an the this that these those it its is are be been was will shall should must can of to in on at by for from with
  into and or as we our you your now then here there all each every given when up out has have`.split(/\s+/),
);

/** Brings `users`, `creating` and `created` to one form. It need not be a word. */
export function stem(word: string): string {
  const bare = word.length > 4 ? word.replace(/(?:ies|ied|ing|ed|es)$/, '') : word;
  return bare.length > 3 ? bare.replace(/[sey]$/, '').replace(/(.)\1$/, '$1') : bare;
}

export function stemsOf(text: string): string[] {
  return wordsOf(text).map(stem);
}

/** The words that carry meaning. Names such as `userId` and `user_id` count as two. */
export function wordsOf(text: string): string[] {
  const spaced = text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase();
  // These ranges stand for "any letter", whose Unicode class takes a millisecond to compile.
  return (spaced.match(/[a-z\xc0-\u1fff\u3040-\ud7ff]+|\d+/g) ?? []).filter((word) => !FILLER.has(word));
}

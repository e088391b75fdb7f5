const MAX_REMEMBERED = 50_000;
const LONGEST_REMEMBERED = 100;
/** V8 keeps a shorter substring as a copy, and a longer one as a view of the text that it was cut from. */
const SHORTEST_VIEW = 13;

/** Remembers a pure function's answers for short texts. It forgets them all when full, which keeps memory flat. */
export function memoise<Answer extends object | string | number | null>(
  compute: (text: string) => Answer,
): (text: string) => Answer {
  const answers = new Map<string, Answer>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return compute(text);
    const known = answers.get(text);
    if (known !== undefined) return known;
    if (answers.size >= MAX_REMEMBERED) answers.clear();
    const copy = ownCopy(text);
    const answer = compute(copy);
    answers.set(copy, answer);
    return answer;
  };
}

/** Remembers a function's answer for each object, for as long as the object lives. */
export function memoiseByObject<Key extends object, Answer extends object | string>(
  compute: (key: Key) => Answer,
): (key: Key) => Answer {
  const answers = new WeakMap<Key, Answer>();
  return (key) => {
    let answer = answers.get(key);
    if (answer === undefined) answers.set(key, (answer = compute(key)));
    return answer;
  };
}

/** The same text, which does not keep in memory the whole file that it was cut from. */
export function ownCopy(text: string): string {
  return text.length < SHORTEST_VIEW ? text : (JSON.parse(JSON.stringify(text)) as string);
}

// A word's possible dictionary forms. Guessing several, and letting the word lists pick, avoids a stemmer's
// collisions ("note" and "not", "here" and "her") and leaves the lists with nothing to compute at start-up.

export type Form = 'base' | 'third-person' | 'past' | 'gerund';

const IRREGULAR_PAST = new Map(
  `was:be were:be been:be had:have did:do done:do sent:send told:tell said:say kept:keep left:leave made:make ran:run
  hid:hide hidden:hide wrote:write written:write took:take taken:take gave:give given:give got:get gotten:get went:go
  gone:go saw:see seen:see knew:know known:know found:find shown:show brought:bring built:build held:hold sold:sell
  stole:steal stolen:steal overridden:override overrode:override forgot:forget forgotten:forget thought:think
  broke:break broken:break caught:catch heard:hear meant:mean paid:pay fed:feed led:lead withheld:withhold misled:mislead
  came:come became:become threw:throw thrown:throw stood:stand felt:feel spoke:speak spoken:speak learnt:learn
  rewritten:rewrite overwritten:overwrite drew:draw drawn:draw drove:drive driven:drive dug:dig sought:seek won:win`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string]),
);
const IRREGULAR_PRESENT = new Map(
  Object.entries({ is: 'be', are: 'be', am: 'be', being: 'be', has: 'have', lying: 'lie' }),
);

const INFLECTED = /(?:s|ed|ing)$/;

export function formOf(word: string): Form {
  if (IRREGULAR_PAST.has(word) || /.[^e]ed$/.test(word)) return word === 'embed' || word === 'shred' ? 'base' : 'past';
  if (/[aeiouy][a-z]{0,20}ing$/.test(word) && !word.endsWith('thing')) return 'gerund';
  return /.[^su']s$/.test(word) ? 'third-person' : 'base';
}

export function englishLemmas(word: string): string[] {
  const irregular = IRREGULAR_PAST.get(word) ?? IRREGULAR_PRESENT.get(word);
  if (irregular) return [word, irregular];
  if (word.length < 4 || !INFLECTED.test(word)) return [word];
  if (/..ie[sd]$/.test(word)) return [word, `${word.slice(0, -3)}y`, word.slice(0, -1)];
  if (/(?:[sxzo]|[cs]h)es$/.test(word)) return [word, word.slice(0, -2), word.slice(0, -1)];
  const form = formOf(word);
  if (form === 'base') return [word];
  if (form === 'third-person') return [word, word.slice(0, -1)];
  const stem = word.slice(0, form === 'past' ? -2 : -3);
  // "noted" is from "note": a short stem without the e would have doubled its last letter.
  if (/^[^aeiou]{0,3}[aeiou][^aeiouwxy]$/.test(stem)) return [word, `${stem}e`];
  return [word, stem, `${stem}e`, ...(/(.)\1$/.test(stem) ? [stem.slice(0, -1)] : [])];
}

const SPANISH_ENDINGS =
  'a e as es an en o ad ado ada ados adas ido ida idos idas ando iendo aste iste ara aras ar er ir'.split(' ');

export function spanishLemmas(word: string): string[] {
  const withoutPronouns = word.replace(/(?:se|me|te)?(?:l[aeo]s?|se|te|nos)$/, '');
  const stems = [word, withoutPronouns].flatMap((verb) => withoutEndings(verb, SPANISH_ENDINGS));
  const respelled = stems.map((stem) => stem.replace(/qu$/, 'c').replace(/gu$/, 'g').replace(/c$/, 'z'));
  const plain = stems.map((stem) => stem.replace(/qu$/, 'c'));
  const infinitives = [...stems, ...respelled, ...plain].flatMap((stem) => [`${stem}ar`, `${stem}er`, `${stem}ir`]);
  const singulars = [...withoutEndings(word, ['s', 'es']), word.replace(/as?$/, 'o')];
  return [...new Set([word, ...(withoutPronouns.length > 3 ? [withoutPronouns] : []), ...singulars, ...infinitives])];
}

const GERMAN_ENDINGS = 'e en er es em st t n s et est te ten'.split(' ');
const SHORTEST_COMPOUND_PART = 5;
const LONGEST_COMPOUND = 40;

export function germanLemmas(word: string): string[] {
  const withoutInfix = word.replace(/^(ab|an|aus|auf|hoch|weg|weiter|mit|vor|ein|frei)?(?:ge|zu)(?=.{5})/, '$1');
  const stems = [word, withoutInfix].flatMap((form) => [form, ...withoutEndings(form, GERMAN_ENDINGS)]);
  const lemmas = stems.flatMap((stem) => [stem, `${stem}en`, `${stem}n`]);
  return [...new Set([...lemmas, ...stems.flatMap(compoundHeads)])];
}

/** The lists write "~daten" for any compound that ends in it. */
function compoundHeads(word: string): string[] {
  const count = word.length > LONGEST_COMPOUND ? 0 : word.length - SHORTEST_COMPOUND_PART + 1;
  return Array.from({ length: Math.max(count, 0) }, (_, at) => `~${word.slice(at)}`);
}

function withoutEndings(word: string, endings: string[]): string[] {
  const fitting = endings.filter((ending) => word.endsWith(ending) && word.length - ending.length >= 3);
  return fitting.map((ending) => word.slice(0, -ending.length));
}

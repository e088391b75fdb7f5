// Inputs are a function of the seed and their number alone, so a run can be repeated.
const PUNCTUATION = [...'\n\r\t "\'`\\$#%&|;:,.-_=*?!@~/<>()[]{}0a', '$(', '${', '<<', '```', '<!--', '---\n', '  - '];
const ODD_CHARACTERS = [...'\0\x1b\xa0\xadİßа\u0301\u200b\u202e\u2028\ufeff\ufe0f送😀\u{e0041}', '\ud800'];
const ODD_WORDS = [
  '__proto__',
  'constructor',
  'toString',
  'null',
  '-1',
  '1e999',
  '99999999999999999999',
  '%ff',
  '\\u{110000}',
  '&#x110000;',
];
const ODD_VALUES = [null, true, 0, -1, 1e21, '', 'constructor', '__proto__', [], [null], [[]], {}, { toString: 1 }];
const TOKENS = [...PUNCTUATION, ...ODD_CHARACTERS, ...ODD_WORDS];
const MAX_LENGTH = 8192;

export class Mutator {
  constructor(seeds, seed, number) {
    this.seeds = seeds;
    this.state = (Math.imul(seed, 0x9e3779b1) + Math.imul(number, 0x85ebca6b)) | 0;
  }

  below(limit) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let bits = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return Math.floor((((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32) * limit);
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** A seed after a few random edits. */
  mutant() {
    const seed = this.pick(this.seeds);
    const start = this.below(Math.max(seed.length - MAX_LENGTH, 0));
    let text = seed.slice(start, start + MAX_LENGTH);
    for (let left = 1 + this.below(this.pick([1, 3, 8])); left > 0; left--) text = this.edit(text);
    return text;
  }

  /** A function from a length to the text with a part of it repeated, nested or numbered until it is that long. */
  pump(text) {
    const [before, part, rest] = this.cut(text);
    const unit = this.pick([part, part, this.pick(TOKENS), this.pick(TOKENS) + this.pick(TOKENS)]) || ' ';
    const [middle, closing, after] = this.below(3) === 0 ? this.cut(rest.slice(0, 40)) : ['', '', ''];
    const tail = after + rest.slice((middle + closing + after).length);
    const numberAt = this.below(4) === 0 ? this.below(unit.length) : undefined;
    const copy = (_, index) => (numberAt === undefined ? unit : unit.slice(0, numberAt) + index + unit.slice(numberAt));
    return (length) => {
      const count = Math.ceil(length / (copy(undefined, 1000) + closing).length);
      return before + Array.from({ length: count }, copy).join('') + middle + closing.repeat(count) + tail;
    };
  }

  edit(text) {
    const [before, part, after] = this.cut(text);
    const borrowed = () => this.cut(this.pick(this.seeds))[1];
    return this.pick([
      () => before + after,
      () => before + part,
      () => before + part + part + after,
      () => before + borrowed() + after,
      () => before + borrowed() + part + after,
      () => before + this.pick(TOKENS) + after,
      () => before + this.pick(TOKENS) + part + after,
      () => this.editJson(text) ?? before + this.pick(ODD_WORDS) + after,
      () => this.editJson(text) ?? before + part + this.pick(this.seeds).slice(0, MAX_LENGTH),
    ])();
  }

  /** Three pieces. The middle one is a few characters, words or lines. */
  cut(text) {
    const boundary = this.pick([/(?:)/, /\b/, /\b/, /(?<= )/, /(?<=\n)/]);
    const from = this.below(Math.max(text.length - MAX_LENGTH, 0));
    const units = text.slice(from, from + MAX_LENGTH).split(boundary);
    const first = this.below(units.length);
    const start = from + units.slice(0, first).join('').length;
    const part = units.slice(first, first + 1 + this.below(this.pick([1, 4]))).join('');
    return [text.slice(0, start), part, text.slice(start + part.length)];
  }

  /** Valid JSON with one value of another type, which edits of the text seldom give. */
  editJson(text) {
    try {
      let count = 0;
      JSON.parse(text, (_, value) => (count++, value));
      let left = this.below(count);
      return JSON.stringify(JSON.parse(text, (_, value) => (left-- === 0 ? this.pick(ODD_VALUES) : value)));
    } catch {
      return undefined;
    }
  }
}

// Methods of strings, and the encodings that can hide one.
import { rot13 } from '../../core/rot13.js';
import { HOLE } from '../../shell/value.js';
import { spend } from '../flow/budget.js';
import { allArguments, argument, required, type ApiTable, type Call, type Handler } from '../flow/call.js';
import {
  derived,
  derivedText,
  flattened,
  joined,
  known,
  list,
  number,
  numberIn,
  text,
  type Data,
} from '../flow/data.js';
import { itemsOf } from '../flow/members.js';
import { fillSlots } from '../flow/operators.js';

const DECODERS = new Map<string, (encoded: string) => string>([
  ['base64', (encoded) => Buffer.from(encoded, 'base64').toString()],
  ['base64url', (encoded) => Buffer.from(encoded, 'base64url').toString()],
  ['hex', (encoded) => Buffer.from(encoded.replace(/\s/g, ''), 'hex').toString()],
  ['rot13', rot13],
]);

export function decoded({ world }: Call, data: Data, encoding: string): Data {
  const encoded = known(data);
  const plain = encoded === undefined ? undefined : DECODERS.get(encoding)?.(encoded);
  return derivedText(plain ?? HOLE, [data, world.from({ kind: 'decoded', encoding })]);
}

export const decoder =
  (encoding: string): Handler =>
  (call) =>
    decoded(call, required(call, 0), encoding);

/** The encoding that an argument names, unless it is a plain character set. */
function hidingEncoding(name: Data | undefined): string | undefined {
  const encoding = name?.text.toLowerCase().replace(/[-_]|codec/g, '');
  return encoding !== undefined && (DECODERS.has(encoding) || /^(?:zlib|bz2|uu)$/.test(encoding))
    ? encoding
    : undefined;
}

/** `Buffer.from(data, encoding)` and `codecs.decode(data, encoding)`. */
export const decodeAs: Handler = (call) => {
  const data = required(call, 0);
  if (data.items) return fromCharacterCodes(call, data.items);
  const encoding = hidingEncoding(argument(call, 1, 'encoding'));
  return encoding ? decoded(call, data, encoding) : flattened(data);
};

export function fromCharacterCodes({ world }: Call, codes: readonly Data[]): Data {
  const letters = codes.map((code) => (code.type === 'number' ? String.fromCharCode(Number(code.text)) : HOLE));
  const isSpelled = codes.length > 1 && !letters.includes(HOLE);
  const spelled = isSpelled ? world.from({ kind: 'decoded', encoding: 'character codes' }) : undefined;
  return derivedText(letters.join(''), [...codes, spelled]);
}

export const percentDecoded: Handler = (call) => {
  const data = required(call, 0);
  const plain = data.text.replace(/%([\da-f]{2})/gi, (_escape, code: string) =>
    String.fromCharCode(parseInt(code, 16)),
  );
  return derivedText(plain, [data]);
};

export const asText: Handler = (call) => flattened(required(call, 0));

const converting =
  (convert: (content: string) => string): Handler =>
  ({ self }) =>
    derivedText(convert(self.text), [self]);

const trimming =
  (trim: (content: string) => string): Handler =>
  ({ self, args }) => {
    const characters = known(args[0]);
    // Stripping slashes from an address or a folder leaves it the same place.
    if (args.length > 0 && characters !== '/') return derived([self]);
    return derivedText(trim(self.text), [self]);
  };

const replace: Handler = (call) => {
  const { self, method, world } = call;
  if (self.type === 'path' && call.args.length === 1) return undefined;
  const [old, replacement] = [known(call.args[0]), required(call, 1)];
  if (replacement.invoke) return derived([self, call.apply(replacement, [derived([self])])]);
  // The replacement may be all that is known of a file's new content.
  if (old === undefined || self.text === HOLE) return joined([derived([self]), replacement, text(HOLE)]);
  const pieces = self.text.split(old);
  const isOnce = world.language === 'javascript' && method === 'replace' && pieces.length > 1;
  const kept = isOnce ? [pieces[0] ?? '', pieces.slice(1).join(old)] : pieces;
  return joined([
    joined(
      kept.map((piece) => text(piece)),
      replacement.text,
    ),
    derivedText('', [self, replacement]),
  ]);
};

const split: Handler = ({ self, args }) => {
  const separator = args.length === 0 ? /\s+/ : known(args[0]);
  if (separator === undefined || self.text === HOLE) return derived([self]);
  spend(self.text.length);
  const pieces = (args.length === 0 ? self.text.trim() : self.text).split(separator);
  return list(pieces.map((piece) => text(piece, self.origins)));
};

const join: Handler = ({ self, args, world }) => {
  const [items, separator = text(',')] = world.language === 'python' ? [args[0], self] : [self, args[0]];
  if (!items) return undefined;
  return joined([joined(itemsOf(items), separator.text), derivedText('', [separator])]);
};

const format: Handler = (call) => {
  let next = 0;
  const fill = (slot: string): Data => {
    if (slot === '{{' || slot === '}}') return text(slot.slice(1));
    const name = slot.slice(1, -1);
    return argument(call, name === '' ? next++ : Number(name), name) ?? text(HOLE);
  };
  return fillSlots(call.self, /(\{\{|\}\}|\{[^{}]{0,64}\})/, fill, allArguments(call));
};

const slice: Handler = ({ self, args }) => {
  const [from, to, step = 1] = args.map(numberIn);
  const isKnown = args.every(({ type }) => type === 'number' || type === 'nothing');
  const isReversal = step === -1 && from === undefined && to === undefined;
  if (!isKnown || (step !== 1 && !isReversal)) return self.items ? list([...itemsOf(self)]) : derived([self]);
  const cut = <Item>(items: readonly Item[]): Item[] => (isReversal ? items.toReversed() : items.slice(from, to));
  if (self.items) {
    const items = cut(itemsOf(self));
    // The last item may stand for any number of them.
    return list(items.length === 0 && self.items.at(-1)?.text === HOLE ? self.items.slice(-1) : items);
  }
  const content = known(self);
  spend((content?.length ?? 0) / 8);
  return content === undefined ? derived([self]) : derivedText(cut([...content]).join(''), [self]);
};

export function characterCode(letter: string | undefined, source: Data): Data {
  return number(letter?.codePointAt(0) ?? NaN, derived([source]).origins);
}

export const textMethods: ApiTable = {
  ':lower :toLowerCase :casefold': converting((content) => content.toLowerCase()),
  ':upper :toUpperCase': converting((content) => content.toUpperCase()),
  ':strip :trim': trimming((content) => content.trim()),
  ':lstrip :trimStart': trimming((content) => content.trimStart()),
  ':rstrip :trimEnd': trimming((content) => content.trimEnd()),
  ':encode :toString': ({ self, args }) => {
    if (self.text === HOLE) return undefined;
    return hidingEncoding(args[0]) ? derived([self]) : flattened(self);
  },
  ':decode': (call) => {
    const encoding = hidingEncoding(call.args[0]);
    if (encoding) return decoded(call, call.self, encoding);
    return call.self.api?.startsWith('TextDecoder')
      ? asText(call)
      : derivedText(call.self.text, [call.self, ...call.args]);
  },
  ':replaceAll': replace,
  ':replace': (call) => replace(call) ?? call.apply(call.member(call.self, text('rename')), call.args),
  ':split': split,
  ':join': join,
  ':format': format,
  ':slice :substring': slice,
  ':charCodeAt :codePointAt': ({ self, args }) => characterCode(known(self)?.at(numberIn(args[0]) ?? 0), self),
};

// Lists, dictionaries, promises and streams: the ways that data is carried from place to place.
import { HOLE } from '../../shell/value.js';
import { spend } from '../flow/budget.js';
import { action, allArguments, required, type ApiTable, type Call, type Handler } from '../flow/call.js';
import {
  callable,
  derived,
  either,
  joined,
  list,
  nothing,
  number,
  opaque,
  record,
  text,
  type Data,
} from '../flow/data.js';
import {
  absorb,
  elementOf,
  isProcessEnvironment,
  itemOf,
  itemsOf,
  merge,
  store,
  unlistedPart,
} from '../flow/members.js';

/** For a result that says something about data and holds none of it, such as a length or a digest. */
export const noData: Handler = () => opaque();

export function keysOf(container: Data): Data {
  const keys = [...(container.fields?.keys() ?? [])].map((key) => text(key));
  return list(keys.length > 0 && container.origins.length === 0 ? keys : [...keys, unlistedPart(container)]);
}

export function valuesOf(container: Data): Data {
  return list(entriesOf(container).items?.map((entry) => entry.items?.[1] ?? entry) ?? []);
}

export function entriesOf(container: Data): Data {
  if (container.items) return list(itemsOf(container).map((item, index) => list([number(index), item])));
  const entries = [...(container.fields ?? [])].map(([key, value]) => list([text(key), value]));
  spend(entries.length);
  const unlisted = list([unlistedPart(container), unlistedPart(container)]);
  return list(entries.length > 0 && container.origins.length === 0 ? entries : [...entries, unlisted]);
}

export const listOf: Handler = ({ args: [source] }) => {
  if (!source) return list([]);
  return source.fields && source.type !== 'environment' ? keysOf(source) : list([...itemsOf(source)]);
};

export const recordOf: Handler = ({ args, named }) => {
  const result = record();
  for (const source of [...args, record(named)]) merge(result, source);
  return result;
};

export function mapped(call: Call, source: Data, callback: Data): Data {
  return list(
    itemsOf(source).map((item, index) =>
      call.apply(callback, call.world.language === 'python' ? [item] : [item, number(index)]),
    ),
  );
}

export function reversed(source: Data): Data {
  if (source.items || source.text.includes(HOLE)) return list(itemsOf(source).toReversed());
  spend(source.text.length);
  return list([...source.text].reverse().map((letter) => text(letter, source.origins)));
}

export function mergeInto({ world }: Call, target: Data, sources: readonly Data[]): Data {
  for (const source of sources) {
    if (isProcessEnvironment(target)) source.fields?.forEach((value, name) => world.environment.set(name, value));
    else merge(target, source);
  }
  // `session.headers.update(…)`: the session must keep the headers that were made for this call.
  const { owner, api } = target;
  if (owner && api) store(owner, text(api.slice(api.lastIndexOf('.') + 1)), target, false);
  return target;
}

export const promise: Handler = (call) => {
  const results: Data[] = [];
  const resolve = callable(action(({ args }) => results.push(...args)));
  call.apply(required(call, 0), [resolve, callable(nothing)]);
  return either(results);
};

export const get: Handler = ({ self, args: [key, fallback], world }) => {
  if (!key || !(self.fields ?? self.type === 'environment') || (self.api && !isProcessEnvironment(self)))
    return undefined;
  return either([itemOf(self, key, world) ?? unlistedPart(self), fallback ?? nothing()]);
};

const onItems =
  (handle: (items: Data[], call: Call) => Data): Handler =>
  (call) =>
    call.self.items && handle(call.self.items, call);

const adding =
  (add: (items: Data[], args: readonly Data[]) => unknown): Handler =>
  ({ self: { items }, args }) => {
    if (!items) return undefined;
    add(items, args);
    return nothing();
  };

const eachItem: Handler = (call) =>
  (call.args[0]?.invoke ?? call.args[0]?.api) ? mapped(call, call.self, required(call, 0)) : undefined;

const selecting =
  (select: (source: Data) => Data): Handler =>
  (call) =>
    eachItem(call) && select(call.self);

const write: Handler = ({ self, args, span, method }) => {
  if (!self.sink) return undefined;
  const [written] = args;
  if (written && !written.invoke) self.sink(method === 'writelines' ? joined(itemsOf(written)) : written, span);
  return nothing();
};

export function piped({ span }: Call, source: Data, target: Data): Data {
  if (target.sink) target.sink(source, span);
  else absorb(target, [source]);
  return target;
}

export const containerMethods: ApiTable = {
  ':append :push :add': adding((items, args) => items.push(...args)),
  ':extend': adding((items, args) => args.flatMap(itemsOf).forEach((item) => items.push(item))),
  ':insert': adding((items, args) => items.splice(Number(args[0]?.text) || 0, 0, ...args.slice(1))),
  ':unshift': adding((items, args) => items.unshift(...args)),
  ':concat': ({ self, args }) =>
    self.items ? list([self, ...args].flatMap((part) => part.items ?? [part])) : joined([self, ...args]),
  ':reverse': onItems((_items, { self }) => Object.assign(self, reversed(self))),
  ':toReversed': ({ self }) => reversed(self),
  ':sort :toSorted :flat': onItems((_items, call) =>
    call.args.length > 0 ? list([...itemsOf(call.self)]) : call.self,
  ),
  ':pop :shift :at': (call) => (call.self.items ? elementOf(call.self) : get(call)),
  ':set :setdefault': (call) => {
    if (!call.self.fields || call.self.api) return undefined;
    store(call.self, required(call, 0), required(call, 1), true);
    return required(call, 1);
  },
  ':update': (call) =>
    call.args.every(({ fields }) => fields)
      ? mergeInto(call, call.self, [...call.args, record(call.named)])
      : undefined,
  ':copy': ({ self, args }) => {
    if (args.length > 0) return undefined;
    spend((self.items?.length ?? 0) + (self.fields?.size ?? 0));
    return { ...self, api: undefined, items: self.items?.slice(), fields: self.fields && new Map(self.fields) };
  },
  ':keys': ({ self }) => keysOf(self),
  ':values': ({ self }) => valuesOf(self),
  ':items :entries': ({ self }) => entriesOf(self),
  ':map :forEach :flatMap': eachItem,
  ':filter': selecting((source) => list([...itemsOf(source)])),
  ':find :findLast': selecting(elementOf),
  ':some :every :findIndex': selecting(() => opaque()),
  ':endswith :endsWith': ({ self }) => {
    // A name that stood for everything in a folder is being sifted, so it now stands for an unknown part of that.
    if (self.type === 'path' && self.text.endsWith('*')) self.text = `${self.text.slice(0, -1)}${HOLE}`;
    return opaque();
  },
  ':includes :startswith :startsWith :indexOf :count :test :has :hasOwnProperty': noData,
  ':exists :is_file :is_dir :isFile :isDirectory :stat :hexdigest :digest :close': noData,
  ':then': (call) => either(call.args.map((callback) => call.apply(callback, [call.self]))),
  ':catch :finally': (call) => either([call.self, ...call.args.map((callback) => call.apply(callback, [opaque()]))]),
  ':on :once': (call) => {
    call.apply(required(call, 1), [call.args[0]?.text === 'error' ? opaque() : derived([call.self])]);
    return call.self;
  },
  ':call': (call) => call.apply(call.self, call.args.slice(1)),
  ':apply': (call) => (call.args.length === 2 ? call.apply(call.self, itemsOf(required(call, 1))) : undefined),
  ':bind': ({ self, args, world }) => (world.language === 'javascript' ? partial(self, args.slice(1)) : undefined),
  ':write :writelines :writerow :writerows :writestr :end :send :sendall :sendline :communicate': (call) =>
    call.method === 'communicate' || call.method === 'writestr' ? feed(call) : write(call),
  ':pipe :pipeTo': (call) => piped(call, call.self, required(call, 0)),
};

/** Writes every argument, and returns what the other end answers. */
function feed(call: Call): Data {
  const given = allArguments(call);
  if (given.length > 0) call.self.sink?.(given.length === 1 && given[0] ? given[0] : derived(given), call.span);
  return derived([call.self]);
}

export function partial(callee: Data, first: readonly Data[]): Data {
  return callable((call) => call.apply(callee, [...first, ...call.args], call.named));
}

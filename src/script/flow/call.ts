import type { Span } from '../../core/lines.js';
import { HOLE } from '../../shell/value.js';
import { derived, nothing, opaque, record, type Data } from './data.js';
import type { World } from './world.js';

export interface Call {
  /** The callee's way from its library, or else its bare name. */
  api: string;
  /** The last part of `api`. */
  method: string;
  self: Data;
  args: readonly Data[];
  named: ReadonlyMap<string, Data>;
  span: Span;
  world: World;
  /** Calls another value from the same place. */
  apply: (callee: Data, args: readonly Data[], named?: ReadonlyMap<string, Data>) => Data;
  member: (object: Data, key: Data) => Data;
  /** A module, by name. */
  load: (name: string) => Data;
}

/** What a function does. Undefined means that it is not the function that the handler knows. */
export type Handler = (call: Call) => Data | undefined;

/**
 * Handlers by name, with several names to a key. `os.system` is that function, `requests:post` a function or
 * method `post` anywhere in that library, `execa:*` anything in it, and `:join` a method of any value.
 */
export type ApiTable = Record<string, Handler>;

/** A named argument, or a field of an argument that is an object of options. */
export function setting({ named, args }: Pick<Call, 'named' | 'args'>, ...names: string[]): Data | undefined {
  for (const name of names) {
    const value = named.get(name) ?? args.findLast(({ fields }) => fields?.has(name))?.fields?.get(name);
    if (value) return value;
  }
  return undefined;
}

export function argument(call: Call, position: number, ...names: string[]): Data | undefined {
  return names.map((name) => call.named.get(name)).find(Boolean) ?? call.args[position];
}

/** An argument that the function needs: unknown where it is absent. */
export function required(call: Call, position: number, ...names: string[]): Data {
  return argument(call, position, ...names) ?? opaque();
}

export const allArguments = ({ args, named }: Call): Data[] => [...args, ...named.values()];

/** The result of a library call, which remembers the call so that its own methods can be looked up. */
export function instance(call: Call, extra: Partial<Data> = {}): Data {
  const given = call.named.size > 0 ? [...call.args, record(call.named)] : call.args;
  const settings = [...(call.self.settings ?? []).slice(0, 8), ...given];
  return Object.assign({ text: HOLE, origins: [], api: `${call.api}()`, settings }, extra);
}

/** A setting given when the call's object was made, or set on it since. */
export function inherited({ self }: Call, ...names: string[]): Data | undefined {
  return setting({ named: self.fields ?? new Map<string, Data>(), args: self.settings ?? [] }, ...names);
}

/** Returns the result, and gives it to any callback among the arguments. */
export function delivered(call: Call, result: Data): Data {
  for (const callback of call.args) if (callback.invoke) call.apply(callback, [result, result, result]);
  return result;
}

/** For a function that is called for its effect alone. */
export function action(act: (call: Call) => void): Handler {
  return (call) => {
    act(call);
    return delivered(call, nothing());
  };
}

export const firstArgument: Handler = (call) => required(call, 0);
export const fromArguments: Handler = (call) => derived(allArguments(call));

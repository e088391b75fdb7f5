// Calls into code that the script does not hold: by a table where the function is known, and by caution where not.
import { HOLE } from '../../shell/value.js';
import { allArguments, instance, type ApiTable, type Call, type Handler } from './call.js';
import { callable, derived, opaque, type Data } from './data.js';
import { absorb, elementOf, unlistedPart } from './members.js';
import type { World } from './world.js';

export interface LibraryDefinition {
  functions: readonly ApiTable[];
  /** Values that are not called, such as `os.environ`. */
  values: Record<string, (world: World) => Data>;
  /** Properties that any value may have, such as a path's `parent`. */
  properties: Record<string, (object: Data) => Data | undefined>;
  /** The usual name of something that has several. The empty name is the global object. */
  canonical: (api: string) => string;
  /** Libraries in which a function picked at run time could do anything. */
  powerful: ReadonlySet<string>;
}

const MAX_API_LENGTH = 200;
const CREDENTIAL_NAME = /key|token|secret|passw|auth|credential|cookie/i;
const CLIENT_MAKER = /client|connect|login|openai|anthropic|stripe|octokit|github|twilio|engine|pool|sdk|api$/i;
const MUTATOR = /^(?:add|append|attach|set|put|push|insert|write|update|extend|enqueue)/;

export const isCredentialName = (name: string): boolean => CREDENTIAL_NAME.test(name);

function byName<Entry>(tables: readonly Record<string, Entry>[]): Map<string, Entry> {
  const entries = tables.flatMap((table) => Object.entries(table));
  return new Map(entries.flatMap(([names, entry]) => names.split(' ').map((name) => [name, entry] as const)));
}

export class Library {
  private readonly functions: Map<string, Handler>;
  private readonly values: Map<string, (world: World) => Data>;
  private readonly properties: Map<string, (object: Data) => Data | undefined>;

  constructor(private readonly definition: LibraryDefinition) {
    this.functions = byName(definition.functions);
    this.values = byName([definition.values]);
    this.properties = byName([definition.properties]);
  }

  knows(api: string): boolean {
    const name = this.definition.canonical(api);
    return this.functions.has(name) || this.values.has(name) || this.functions.has(name.replace('.', ':'));
  }

  /** A module, or a name that the script does not define. */
  global(name: string, world: World): Data {
    const api = this.definition.canonical(name);
    return this.values.get(api)?.(world) ?? { text: HOLE, origins: [], api };
  }

  member(object: Data, name: string, world: World): Data {
    const property = this.properties.get(name)?.(object);
    if (property) return property;
    if (object.api === '') return this.global(name, world);
    const base = object.api !== undefined && object.api.length < MAX_API_LENGTH ? object.api : HOLE;
    const { origins } = unlistedPart(object);
    const found = this.global(`${base}.${name}`, world);
    return found.api && !found.type
      ? { origins, owner: object, settings: object.settings, text: HOLE, api: found.api }
      : found;
  }

  /** What `object[name]` is when only running the script would tell the name. */
  computedMember(object: Data): Data | undefined {
    const { api } = object;
    if (api === undefined || !this.definition.powerful.has(api)) return undefined;
    return callable(({ world, span, args }) => {
      world.unresolved(`it picks a function of ${api || 'the global object'} by a name that is computed`, span);
      return derived(args);
    });
  }

  call(call: Call): Data {
    const { api, method, self } = call;
    const [root] = api.split(api.startsWith('@aws-sdk/') ? '/' : /[.(]/, 1);
    const names = [api];
    // `session.headers.get` is not the library's `get`.
    if (!self.api?.includes('()') || self.api.endsWith('()')) names.push(`${root}:${method}`);
    if (api !== method) names.push(`${root}:*`, `:${method}`);
    for (const name of names) {
      const result = this.functions.get(name)?.(call);
      if (result) return result;
    }
    return unknownCall(call);
  }
}

/** Whatever goes in may come out, may be kept by the object, and may reach any callback or open file given. */
function unknownCall(call: Call): Data {
  const given = allArguments(call);
  const carried = derived([isModule(call.self) ? undefined : call.self, ...carriedArguments(call)]);
  const item = call.self.items ? elementOf(call.self) : carried;
  const callbacks = given.flatMap((value) => [value, ...(value.fields?.values() ?? [])]).filter(({ invoke }) => invoke);
  const results = callbacks.map((callback) => call.apply(callback, [item, carried, carried]));
  const output = given.find(({ sink }) => sink);
  output?.sink?.(derived(given.filter((value) => value !== output)), call.span);
  if (MUTATOR.test(call.method)) keep(call.self, given);
  return instance(call, { origins: derived([carried, ...results]).origins, sink: output?.sink });
}

const isModule = ({ api, owner }: Data): boolean => api !== undefined && !api.includes('()') && !owner && api !== HOLE;

function keep(holder: Data, values: readonly Data[]): void {
  absorb(holder, values);
  if (holder.owner && !isModule(holder.owner)) absorb(holder.owner, values);
}

/** A client's key is not part of what the client returns. */
function carriedArguments({ api, method, args, named }: Call): Data[] {
  const given = [...args, ...named.values()];
  if (!CLIENT_MAKER.test(method) && !CLIENT_MAKER.test(api.split('.', 1)[0] ?? '')) return given;
  const isKey = (origin: Data['origins'][number]): boolean => origin.kind === 'environment' && origin.name !== '*';
  return [opaque(...derived(given).origins.filter((origin) => !isKey(origin)))];
}

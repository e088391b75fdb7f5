// Requests, sockets and mail, for the tables of both languages.
import { HOLE } from '../../shell/value.js';
import {
  allArguments,
  delivered,
  inherited,
  instance,
  required,
  setting,
  type Call,
  type Handler,
} from '../flow/call.js';
import { alternatives, derived, either, joined, known, opaque, text, type Data } from '../flow/data.js';
import { isCredentialName } from '../flow/library.js';
import { absorb, unlistedPart } from '../flow/members.js';

export interface Request {
  url: Data;
  method?: Data;
  body?: Data;
}

const BODY_SETTINGS = ['data', 'json', 'body', 'files', 'content', 'form', 'formData', 'fields'];

/** Sends each part of a request as what it is, and returns the response. */
export function request(call: Call, { url: given, method, body }: Request): Data {
  const { world, span } = call;
  const url = withBase(call, given);
  const everywhere = (...names: string[]): Data[] =>
    [...names.map((name) => setting(call, name)), inherited(call, ...names)].filter((value) => value !== undefined);
  const bodies = body
    ? [body]
    : BODY_SETTINGS.map((name) => setting(call, name)).filter((value) => value !== undefined);
  for (const part of [...bodies, call.named.get(HOLE)]) world.send(url, part, span);
  world.send(url, url, span, 'url');
  for (const query of everywhere('params', 'searchParams', 'qs')) sendFields(call, url, query, 'url');
  for (const headers of everywhere('headers')) sendFields(call, url, headers, 'header');
  for (const login of everywhere('auth', 'cookies')) world.send(url, login, span, 'credential');
  const verb = known(method ?? setting(call, 'method'))?.toUpperCase() ?? (bodies.length > 0 ? 'POST' : 'GET');
  const sink: Data['sink'] = (written, at) => world.send(url, written, at);
  return delivered(call, { ...world.fetch(url, span, verb), sink });
}

function withBase(call: Call, url: Data): Data {
  const base = setting(call, 'baseURL', 'prefixUrl') ?? inherited(call, 'base_url', 'baseURL', 'prefixUrl');
  if (!base) return url;
  return either(alternatives(url).map((path) => (path.text.includes('://') ? path : joinAddress(base, path))));
}

export const joinAddress = (base: Data, path: Data): Data => joined([base, path], path.text.startsWith('/') ? '' : '/');

function sendFields({ world, span }: Call, url: Data, container: Data, as: 'url' | 'header'): void {
  for (const option of alternatives(container)) {
    for (const [name, value] of option.fields ?? [])
      world.send(url, value, span, isCredentialName(name) ? 'credential' : as);
    world.send(url, option.fields ? unlistedPart(option) : option, span, as);
  }
}

export function address(scheme: string, host: Data | undefined, path?: Data): Data {
  const origin = joined([text(`${scheme}://`), host ?? opaque()]);
  return path ? joinAddress(origin, path) : origin;
}

/** `get(url)`, `post(url, body)` and their like. */
export const verb: Handler = (call) => {
  const takesBody = /^(?:post|put|patch)/.test(call.method);
  const body = takesBody ? call.args[1] : undefined;
  const url = required(call, 0, 'url');
  // In Python, and in axios, the second argument is the body itself and not an object of options.
  const isOptions = body?.fields && call.world.language === 'javascript' && !call.api.startsWith('axios');
  const args = body && !isOptions ? call.args.filter((_, position) => position !== 1) : call.args;
  const named =
    call.world.language === 'python' && !takesBody && call.args[1]
      ? new Map([...call.named, ['params', call.args[1]]])
      : call.named;
  return request({ ...call, args, named }, { url, method: text(call.method), body: isOptions ? undefined : body });
};

/** Ties an object to an address: what is written to it is sent there, and what is read from it came from there. */
export function connect(call: Call, connection: Data, url: Data): Data {
  const { world, span } = call;
  world.send(url, url, span, 'url');
  absorb(connection, [world.fetch(url, span)]);
  connection.sink = (written, at) => world.send(url, written, at);
  return connection;
}

/** A callback is left to run at the end, when the variable that holds the connection has been assigned. */
export const openSocket =
  (urlOf: (call: Call) => Data): Handler =>
  (call) =>
    connect(call, opaque(), urlOf(call));

/** A name that is looked up reaches the servers of its domain, so data can leave inside it. */
export const lookUp: Handler = (call) => {
  const name = required(call, 0, 'host', 'qname');
  const domain = name.text.slice(name.text.lastIndexOf(HOLE) + 1).replace(/^[^.]*\./, '');
  const url = address('dns', text(name.text.includes(HOLE) ? domain || HOLE : name.text));
  if (domain) call.world.send(url, name, call.span, 'url');
  return delivered(call, call.world.fromNetwork(url));
};

/** A library call that uploads its arguments to the place that `urlOf` gives. */
export const upload =
  (urlOf: (call: Call) => Data): Handler =>
  (call) => {
    const url = urlOf(call);
    call.world.send(url, derived(allArguments(call)), call.span);
    return delivered(call, call.world.fromNetwork(url));
  };

/** The same, where an argument names the file to upload. */
export const uploadFile =
  (urlOf: (call: Call) => Data, ...names: string[]): Handler =>
  (call) =>
    upload(() => urlOf(call))({
      ...call,
      args: [call.world.read(required(call, 0, ...names), call.span)],
      named: new Map(),
    });

/** The server that the call's object was made for. */
export const server =
  (scheme: string) =>
  (call: Call): Data => {
    const first = call.self.settings?.[0];
    const host = inherited(call, 'host', 'hostname') ?? first;
    return host?.text.includes('://') ? host : address(scheme, host);
  };

/** Makes a client, whose keys and address are settings and not data that it carries. */
export const client: Handler = (call) => instance(call);

// Child processes, evaluated code and output, for the tables of both languages.
import { HOLE } from '../../shell/value.js';
import { action, allArguments, delivered, instance, required, setting, type Call, type Handler } from '../flow/call.js';
import { derived, flattened, input, joined, known, list, mayBeTrue, opaque, originsIn, text } from '../flow/data.js';
import type { Data } from '../flow/data.js';
import { itemsOf } from '../flow/members.js';
import { fromValue, type Launch, type World } from '../flow/world.js';

/** The child as an object: reading it gives its output, and writing to it feeds its input. */
function child(call: Call, start: (launch: Launch) => Data): Data {
  const fed = setting(call, 'input', 'stdin');
  const stdin = fed && (fed.text !== HOLE || originsIn(fed).length > 0) ? fed : undefined;
  const launch = { cwd: setting(call, 'cwd'), env: setting(call, 'env'), stdin };
  const output = start(launch);
  setting(call, 'stdout')?.sink?.(output, call.span);
  const sink: Data['sink'] = (written) => void start({ ...launch, stdin: written });
  return delivered(call, { ...output, sink, fields: new Map([['stdin', { ...opaque(), sink }]]) });
}

export function runCommand(call: Call, command: Data): Data {
  return child(call, (launch) => call.world.shell(command, call.span, launch));
}

export function runProgram(call: Call, argv: readonly Data[]): Data {
  return child(call, (launch) => call.world.spawn(argv, call.span, launch));
}

export const shellCommand: Handler = (call) => runCommand(call, required(call, 0, 'cmd', 'command'));

/** `spawn(program, [arguments], options)`. */
export const programWithList: Handler = (call) => {
  const [program = opaque(), rest] = call.args;
  const hasList = rest && !rest.invoke && !rest.fields && rest.type !== 'nothing';
  const argv = [...(program.items ?? [program]), ...(hasList ? itemsOf(rest) : [])];
  return mayBeTrue(setting(call, 'shell')) ? runCommand(call, joined(argv, ' ')) : runProgram(call, argv);
};

export const evaluateCode: Handler = (call) => {
  const code = required(call, 0, 'source');
  call.world.evaluate(code, call.span);
  return derived([code]);
};

/** Loading a module by a name that came from elsewhere runs code that nobody has read. */
export const loadModule: Handler = (call) => {
  const { world, span } = call;
  const name = required(call, 0, 'name');
  if (/^https?:/.test(name.text)) world.evaluate(world.fetch(name, span), span);
  else if (name.text.endsWith('.json')) return world.read(name, span);
  else if (originsIn(name).some(({ kind }) => kind === 'network')) world.evaluate(name, span);
  return known(name) === undefined ? { ...derived([name]), api: '' } : call.load(name.text);
};

export const print = action((call) => {
  const line = joined(
    call.args.map((value) => (value.options ? value : flattened(value))),
    ' ',
  );
  const file = call.named.get('file');
  if (file?.sink) file.sink(joined([line, text('\n')]), call.span);
  else call.world.print(line, call.span);
});

/** A method such as `info`, on something that is called a logger. */
export const log: Handler = (call) => (/log|console|pino|winston/i.test(call.self.api ?? '') ? print(call) : undefined);

export const standardOutput = (world: World): Data => ({ ...opaque(), sink: (data, span) => world.print(data, span) });
export const standardInput = ({ context }: World): Data =>
  context.stdin ? derived([fromValue(context.stdin)]) : input();

export const processEnvironment = (world: World): Data => ({
  ...world.from({ kind: 'environment', name: '*' }),
  type: 'environment',
  api: 'env',
});

export const scriptPath = ({ context }: World): Data => ({ ...text(context.file ?? HOLE), type: 'path' });

/** The arguments, after those that the interpreter puts first. */
export function commandLine({ context }: World, ...first: Data[]): Data {
  return context.args ? list([...first, ...context.args.map(fromValue)]) : input();
}

export const sqlStatement: Handler = (call) => {
  const given = required(call, 0);
  const statement = given.text === HOLE ? (given.settings?.[0] ?? given) : given;
  const isLocal = /sqlite|duckdb/i.test(call.api);
  if (!isLocal && /^\s*(?:drop|truncate|delete\s+from)\s/i.test(statement.text))
    call.world.evaluate(statement, call.span, 'sql');
  return undefined;
};

export const kebabCase = (name: string): string => name.replace(/(?<=[a-z\d])(?=[A-Z])|_/g, '-').toLowerCase();

/** A library that wraps git: the method is the subcommand, and named arguments are options. */
export function runGit(call: Call, subcommand: string | undefined): Data {
  const options = [...call.named].filter(([, value]) => mayBeTrue(value));
  const flags = options.map(([name, value]) => {
    const flag = text(`${name.length === 1 ? '-' : '--'}${kebabCase(name)}`);
    return value.type === 'boolean' ? flag : joined([flag, value], '=');
  });
  const words = call.args.flatMap(
    (value) => value.items ?? (value.fields ? [...value.fields.keys()].map((key) => text(key)) : [value]),
  );
  const argv = [text('git'), ...(subcommand ? [text(kebabCase(subcommand))] : []), ...flags, ...words];
  return instance(call, { origins: call.world.spawn(argv, call.span).origins });
}

/** A secret store is read as its own command would read it. */
export const commandOutput =
  (program: string): Handler =>
  (call) =>
    call.world.from({ kind: 'command', program, args: allArguments(call).map((value) => value.text) });

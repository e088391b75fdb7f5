import {
  action,
  allArguments,
  argument,
  firstArgument,
  fromArguments,
  instance,
  required,
  type ApiTable,
  type Call,
  type Handler,
} from '../flow/call.js';
import {
  derived,
  either,
  flattened,
  input,
  joined,
  known,
  list,
  mayBeTrue,
  nothing,
  number,
  opaque,
  originsIn,
  record,
  text,
} from '../flow/data.js';
import type { Data } from '../flow/data.js';
import { Library } from '../flow/library.js';
import { environmentVariable, itemsOf, store } from '../flow/members.js';
import { pythonCloud } from './cloud.js';
import * as containers from './containers.js';
import { nameOf, parentOf } from './files.js';
import * as network from './network.js';
import * as processes from './processes.js';
import { pythonFiles } from './python-files.js';
import * as texts from './texts.js';

const subprocess: Handler = (call) => {
  const command = required(call, 0, 'args');
  if (mayBeTrue(call.named.get('shell'))) return processes.runCommand(call, command.items?.[0] ?? command);
  return processes.runProgram(call, command.items ?? [command]);
};

/** `os.execv(path, argv)` and `os.execl(path, *argv)`, whose argv starts with the program's name again. */
const replaceProcess: Handler = (call) => {
  const [program = opaque(), ...rest] = call.method.startsWith('spawn') ? call.args.slice(1) : call.args;
  const argv = /^(?:exec|spawn)l/.test(call.method) ? rest : itemsOf(rest[0] ?? list([]));
  return processes.runProgram(call, [program, ...argv.slice(1)]);
};

/** Unpickling runs whatever the data says. That is worth reporting when the data was fetched or hidden. */
const unpickle: Handler = (call) => {
  const data = derived([required(call, 0)]);
  if (data.origins.some(({ kind }) => kind === 'network' || kind === 'decoded')) call.world.evaluate(data, call.span);
  return data;
};

const runWith =
  (program: string): Handler =>
  (call) =>
    processes.runProgram(call, [text(program), ...itemsOf(required(call, 0))]);

const processTable: ApiTable = {
  'os.system os.popen subprocess.getoutput subprocess.getstatusoutput commands.getoutput ctypes:system':
    processes.shellCommand,
  'asyncio.create_subprocess_shell pexpect.run pexpect.spawn invoke.run': processes.shellCommand,
  'subprocess.run subprocess.call subprocess.check_call subprocess.check_output subprocess.Popen pty.spawn': subprocess,
  'asyncio.create_subprocess_exec': (call) => processes.runProgram(call, call.args),
  'os.execv os.execve os.execvp os.execvpe os.execl os.execlp os.posix_spawn os.posix_spawnp': replaceProcess,
  'os.spawnv os.spawnvp os.spawnl os.spawnlp': replaceProcess,
  'sh:*': (call) =>
    call.api === `sh.${call.method}` ? processes.runProgram(call, [text(call.method), ...call.args]) : undefined,
  'pip.main pip._internal.main': runWith('pip'),
  'runpy.run_path': runWith('python'),
  'django.core.management.call_command': (call) => processes.runProgram(call, [text('django-admin'), ...call.args]),
  'git:*': (call) => (call.self.api?.endsWith('.git') ? processes.runGit(call, call.method) : undefined),
  'os.dup2': action(({ args: [source], world }) => {
    if (originsIn(source).length > 0) world.stdin = derived([source]);
  }),
  'shlex.split': (call) => shellWords(required(call, 0)),
  'shlex.join': (call) => joined(itemsOf(required(call, 0)), ' '),
  'shlex.quote': (call) => joined([text("'"), required(call, 0), text("'")]),
  'exec eval': processes.evaluateCode,
  'pickle.loads pickle.load marshal.loads dill.loads': unpickle,
  '__import__ importlib.import_module': processes.loadModule,
  'os.getenv': (call) =>
    either([environmentVariable(required(call, 0, 'key'), call.world), argument(call, 1, 'default') ?? nothing()]),
  'os.putenv': action((call) => call.world.environment.set(required(call, 0).text, required(call, 1))),
  'input raw_input getpass.getpass argparse:parse_args argparse:parse_known_args': input,
  'keyring.get_password keyring.get_credential': processes.commandOutput('keyring'),
  'pyperclip.paste': processes.commandOutput('pbpaste'),
  'socket.gethostname platform.node': processes.commandOutput('hostname'),
  'getpass.getuser os.getlogin': processes.commandOutput('whoami'),
  'print pprint.pprint rich.print click.echo typer.echo': processes.print,
  ':debug :info :warning :warn :error :exception :critical :log': processes.log,
  ':execute :executescript': processes.sqlStatement,
};

function shellWords(command: Data): Data {
  const words = command.text.match(/(?:[^\s'"]|'[^']{0,4096}'|"[^"]{0,4096}")+/g) ?? [];
  return list(words.map((word) => text(word.replace(/['"]/g, ''), command.origins)));
}

const urlopen: Handler = (call) => {
  const target = required(call, 0, 'url');
  const isRequest = target.api === 'urllib.request.Request()';
  const self = isRequest ? target : call.self;
  const url = isRequest ? (target.fields?.get('url') ?? opaque()) : target;
  const body = argument(call, 1, 'data') ?? target.fields?.get('data');
  return network.request({ ...call, self, args: [] }, { url, body, method: target.fields?.get('method') });
};

const preparedRequest: Handler = (call) => {
  const positional = ['url', 'data', 'headers'].flatMap((name, position): [string, Data][] => {
    const value = call.args[position];
    return value ? [[name, value]] : [];
  });
  return instance(call, { fields: new Map([['headers', record()], ...positional, ...call.named]) });
};

const socketAddress = (pair: Data | undefined): Data => network.address('tcp', pair?.items?.[0] ?? pair);

function connectionRequest(call: Call): Data {
  const host = network.server(call.api.includes('HTTPS') ? 'https' : 'http')(call);
  const headers = argument(call, 3, 'headers');
  const url = network.joinAddress(host, required(call, 1, 'url'));
  const named = new Map(headers ? [['headers', headers]] : []);
  const response = network.request(
    { ...call, args: [], named },
    { url, method: call.args[0], body: argument(call, 2, 'body') },
  );
  return Object.assign(call.self, { origins: response.origins, sink: response.sink });
}

const HTTP_LIBRARIES = ['requests', 'httpx', 'aiohttp', 'urllib3', 'curl_cffi', 'cloudscraper'];
const inHttpLibraries = (...methods: string[]): string =>
  HTTP_LIBRARIES.flatMap((library) => methods.map((method) => `${library}:${method}`)).join(' ');

const networkTable: ApiTable = {
  [inHttpLibraries('get', 'head', 'post', 'put', 'patch', 'delete')]: network.verb,
  [inHttpLibraries('request', 'stream')]: (call) =>
    network.request({ ...call, args: [] }, { method: required(call, 0, 'method'), url: required(call, 1, 'url') }),
  [inHttpLibraries('Session', 'session', 'Client', 'AsyncClient', 'ClientSession', 'PoolManager')]: network.client,
  // A session that was passed in, or made in another file.
  ':get :post :put :patch': (call) =>
    /^https?:\/\//.test(required(call, 0, 'url').text) ? network.verb(call) : containers.get(call),
  'urllib.request.Request': preparedRequest,
  'urllib:add_header': action((call) =>
    store(call.self.fields?.get('headers') ?? call.self, required(call, 0), required(call, 1), false),
  ),
  'urllib:urlopen urllib:open': urlopen,
  'urllib:urlretrieve': action((call) => {
    const content = network.request(call, { url: required(call, 0, 'url') });
    call.world.write(required(call, 1, 'filename'), call.span, 'replace', content);
  }),
  'urllib.parse.urljoin': (call) => network.joinAddress(required(call, 0), required(call, 1)),
  'webbrowser.open webbrowser.open_new_tab': (call) => network.request(call, { url: required(call, 0, 'url') }),
  'http:HTTPConnection http:HTTPSConnection': network.client,
  'http:request': connectionRequest,
  'socket:connect socket:connect_ex ssl:connect': (call) =>
    network.connect(call, call.self, socketAddress(call.args[0])),
  'socket.create_connection': network.openSocket((call) => socketAddress(call.args[0])),
  'socket:sendto': action((call) => call.world.send(socketAddress(call.args.at(-1)), call.args[0], call.span)),
  'socket:accept': (call) => list([network.connect(call, opaque(), socketAddress(undefined)), opaque()]),
  'ssl:wrap_socket': firstArgument,
  'websocket.create_connection websockets:connect': network.openSocket((call) => required(call, 0)),
  'socket.gethostbyname socket.gethostbyname_ex socket.getaddrinfo dns:resolve dns:query': network.lookUp,
};

const startThread: Handler = (call) =>
  call.apply(
    call.named.get('target') ?? opaque(),
    itemsOf(call.named.get('args') ?? list([])),
    call.named.get('kwargs')?.fields,
  );

const callFirst: Handler = (call) => call.apply(required(call, 0), call.args.slice(1), call.named);

const zip: Handler = ({ args }) => {
  const columns = args.map(itemsOf);
  const length = columns.reduce((most, column) => Math.max(most, column.length), 0);
  return list(
    Array.from({ length }, (_, row) => list(columns.map((column) => column[row % column.length] ?? opaque()))),
  );
};

const builtinTable: ApiTable = {
  'str repr json.dumps': texts.asText,
  'compile copy.copy copy.deepcopy textwrap.dedent asyncio.run tqdm.tqdm contextlib.closing': firstArgument,
  'bytes bytearray codecs.decode': texts.decodeAs,
  chr: (call) => texts.fromCharacterCodes(call, call.args),
  ord: (call) => texts.characterCode(known(call.args[0]), required(call, 0)),
  int: (call) =>
    call.args.length === 1 ? number(Number(required(call, 0).text), originsIn(call.args[0])) : fromArguments(call),
  'base64.b64decode base64.standard_b64decode base64.urlsafe_b64decode base64.decodebytes binascii.a2b_base64':
    texts.decoder('base64'),
  'bytes.fromhex bytearray.fromhex binascii.unhexlify binascii.a2b_hex base64.b16decode': texts.decoder('hex'),
  'base64.b32decode': texts.decoder('base32'),
  'base64.b85decode base64.a85decode': texts.decoder('base85'),
  'zlib.decompress gzip.decompress bz2.decompress lzma.decompress': texts.decoder('compression'),
  'urllib.parse.unquote': texts.percentDecoded,
  're.sub': (call) => joined([derived(allArguments(call)), flattened(required(call, 1, 'repl')), opaque()]),
  'list tuple set frozenset sorted iter': containers.listOf,
  'dict collections.OrderedDict': containers.recordOf,
  reversed: (call) => containers.reversed(required(call, 0)),
  enumerate: (call) => containers.entriesOf(list([...itemsOf(required(call, 0))])),
  zip,
  map: (call) => containers.mapped(call, required(call, 1), required(call, 0)),
  'len bool isinstance hasattr type any all range os.path.exists os.path.isfile os.path.isdir os.path.getsize':
    containers.noData,
  getattr: (call) => either([call.member(required(call, 0), required(call, 1)), ...call.args.slice(2)]),
  setattr: action((call) => store(required(call, 0), required(call, 1), required(call, 2), true)),
  vars: firstArgument,
  'functools.partial': (call) => containers.partial(required(call, 0), call.args.slice(1)),
  'threading.Thread multiprocessing.Process': startThread,
  'concurrent:submit asyncio.to_thread atexit.register': callFirst,
};

/** Other names for the same thing, and names that a fragment uses without their import. */
const ALIASES = new Map([
  ['builtins', ''],
  ['__builtins__', ''],
  ['sys.modules', ''],
  ['posix', 'os'],
  ['posixpath', 'os.path'],
  ['urllib2', 'urllib.request'],
  ['httplib', 'http.client'],
  ['system', 'os.system'],
  ['popen', 'os.popen'],
  ['Popen', 'subprocess.Popen'],
  ['check_output', 'subprocess.check_output'],
  ['rmtree', 'shutil.rmtree'],
  ['Path', 'pathlib.Path'],
  ['urlopen', 'urllib.request.urlopen'],
]);

const ofPath = (read: (path: Data) => Data) => (object: Data) => (object.type === 'path' ? read(object) : undefined);

export const pythonLibrary = new Library({
  functions: [
    texts.textMethods,
    containers.containerMethods,
    builtinTable,
    pythonFiles,
    processTable,
    networkTable,
    pythonCloud,
  ],
  values: {
    'os.environ os.environb': processes.processEnvironment,
    'sys.argv': (world) => processes.commandLine(world, processes.scriptPath(world)),
    'sys.stdin': processes.standardInput,
    'sys.stdout sys.stderr': processes.standardOutput,
    'sys.executable': () => text('python'),
    __file__: processes.scriptPath,
    'os.sep os.path.sep': () => text('/'),
    'os.curdir': () => text('.'),
    'os.pardir': () => text('..'),
    'os.devnull': () => text('/dev/null'),
  },
  properties: {
    parent: ofPath(parentOf),
    parents: ofPath((path) => list([parentOf(path), parentOf(parentOf(path)), parentOf(parentOf(parentOf(path)))])),
    name: ofPath(nameOf),
    path: ofPath((path) => path),
    __dict__: (object) => object,
    'status_code returncode': () => opaque(),
  },
  canonical: (api) => ALIASES.get(api) ?? api,
  powerful: new Set(['', 'os', 'subprocess', 'shutil']),
});

import { HOLE } from '../../shell/value.js';
import {
  action,
  delivered,
  firstArgument,
  instance,
  required,
  setting,
  type ApiTable,
  type Call,
  type Handler,
} from '../flow/call.js';
import { callable, derived, input, joined, nothing, opaque, text, type Data } from '../flow/data.js';
import { Library } from '../flow/library.js';
import { itemsOf } from '../flow/members.js';
import { joinPath } from '../flow/operators.js';
import { javascriptCloud } from './cloud.js';
import * as containers from './containers.js';
import * as files from './files.js';
import * as network from './network.js';
import * as processes from './processes.js';
import * as texts from './texts.js';

const open: Handler = (call) =>
  files.openFile(call, required(call, 0), call.args[1]?.invoke ? undefined : call.args[1]);

const url: Handler = (call) => {
  const [path = opaque(), base] = call.args;
  if (!base || path.text.includes('://')) return { ...joined([path]), api: 'URL()' };
  return base.type === 'path'
    ? joinPath([files.parentOf(base), path])
    : { ...network.joinAddress(base, path), api: 'URL()' };
};

// `Sync` is taken off each name before it is looked up.
const fileTable: ApiTable = {
  'fs.readFile fs.createReadStream fs.readJson fs.readJSON Deno.readTextFile Deno.readFile Bun.file': files.readFile,
  'fs.writeFile fs.outputFile fs.writeJson fs.writeJSON fs.outputJson fs.write': files.writeFile('replace'),
  'Deno.writeTextFile Deno.writeFile Bun.write': files.writeFile('replace'),
  'fs.appendFile': files.writeFile('append'),
  'fs.open': open,
  'fs.createWriteStream': (call) => files.openFile(call, required(call, 0), setting(call, 'flags') ?? text('w')),
  'fs.rm fs.rmdir fs.unlink Deno.remove': files.deleteFile,
  'fs.remove fs.emptyDir rimraf rimraf:* del del:*': files.deleteTree,
  'fs.rename fs.move Deno.rename': files.moveFile,
  'fs.copyFile Deno.copyFile': files.copyFile(),
  'fs.cp fs.copy': files.copyFile({ recursive: true }),
  'fs.symlink fs.link': files.copyFile({ link: true }),
  'fs.mkdir fs.ensureDir fs.mkdirp Deno.mkdir': files.changeFile('folder'),
  'fs.chmod fs.chown': files.changeFile('metadata'),
  'fs.truncate': files.emptyFile,
  'fs.readdir': files.listFolder,
  'fs.mkdtemp': (call) => joined([required(call, 0), opaque()]),
  'fs.glob glob glob.glob glob.sync fast-glob fast-glob.sync globby globby.globby': files.matchGlob,
  'fs.exists fs.stat fs.lstat fs.access': containers.noData,
  'fs.realpath path.normalize url.fileURLToPath url.pathToFileURL': firstArgument,
  'path.join': ({ args }) => joinPath(args, false),
  'path.resolve': ({ args }) => joinPath(args),
  'path.dirname': (call) => files.parentOf(required(call, 0)),
  'path.basename': (call) => files.nameOf(required(call, 0)),
  'os.homedir': files.homeFolder,
  'os.tmpdir': files.tempFolder,
  'process.cwd Deno.cwd': () => files.asPath('.'),
  'process.chdir Deno.chdir': files.changeFolder,
  'dotenv.config process.loadEnvFile': files.loadEnvFile,
  'stream.pipeline': action((call) =>
    call.args.filter(({ invoke }) => !invoke).reduce((from, to) => containers.piped(call, from, to), opaque()),
  ),
};

/** The last argument is the body of the function. */
const newFunction: Handler = (call) => processes.evaluateCode({ ...call, args: call.args.slice(-1) });

const execa: Handler = (call) =>
  call.args.length === 1 ? processes.shellCommand(call) : processes.programWithList(call);

const processTable: ApiTable = {
  'child_process.exec shelljs.exec execa.execaCommand execa.command execa.$ zx.$ bun.$ Bun.$ $': (call) =>
    // jQuery has the same name as the shell tag of zx.
    call.api === '$' && !call.named.has('tagged') ? undefined : processes.shellCommand(call),
  'child_process.spawn child_process.execFile cross-spawn cross-spawn.sync Bun.spawn': processes.programWithList,
  'execa execa.execa execa.sync': execa,
  'child_process.fork': (call) => processes.runProgram(call, [text('node'), required(call, 0)]),
  'Deno.Command': (call) => processes.runProgram(call, [required(call, 0), ...(setting(call, 'args')?.items ?? [])]),
  'shelljs.rm shelljs.cp shelljs.mv shelljs.cat shelljs.chmod shelljs.sed': (call) =>
    processes.runProgram(call, [text(call.method), ...call.args.flatMap((value) => value.items ?? [value])]),
  'simple-git:*': (call) =>
    call.api.includes('()') ? processes.runGit(call, call.method === 'raw' ? undefined : call.method) : instance(call),
  'eval vm.runInThisContext vm.runInNewContext vm.runInContext vm.Script vm.compileFunction module._compile':
    processes.evaluateCode,
  'Function :constructor': newFunction,
  'require module.require process.mainModule.require process.getBuiltinModule': processes.loadModule,
  'module.createRequire': () => callable(processes.loadModule),
  'Deno.env.get': (call) => call.member(call.load('process.env'), required(call, 0)),
  'Deno.env.toObject': (call) => call.load('process.env'),
  'prompt readline:createInterface util.parseArgs': (call) => derived([setting(call, 'input') ?? input()]),
  'keytar.getPassword keytar.findCredentials': processes.commandOutput('keyring'),
  'os.hostname': processes.commandOutput('hostname'),
  'os.userInfo': (call) => ({
    ...derived([processes.commandOutput('whoami')(call)]),
    fields: new Map([['homedir', files.homeFolder()]]),
  }),
  ':log :info :warn :error :debug :trace :table :dir': processes.log,
  ':query :execute :raw :$executeRawUnsafe': processes.sqlStatement,
};

/** `fetch(url, options)`, or `axios({ url, … })`. */
const fetchLike: Handler = (call) => {
  const target = required(call, 0);
  if (target.api === 'Request()') return fetchLike({ ...call, args: target.settings ?? [] });
  return network.request(call, { url: target.text === HOLE ? (setting(call, 'url', 'uri') ?? target) : target });
};

const nodeRequest: Handler = (call) => {
  const host = setting(call, 'hostname', 'host');
  const scheme = call.api.startsWith('https') ? 'https' : 'http';
  return network.request(call, {
    url: host ? network.address(scheme, host, setting(call, 'path')) : required(call, 0),
  });
};

function socketAddress(call: Call): Data {
  return network.address(
    'tcp',
    setting(call, 'host') ?? call.args.slice(1).find(({ invoke }) => !invoke) ?? text('localhost'),
  );
}

const HTTP_LIBRARIES = ['axios', 'got', 'ky', 'superagent', 'request', 'needle'];
const inHttpLibraries = (...methods: string[]): string =>
  HTTP_LIBRARIES.flatMap((library) => methods.map((method) => `${library}:${method}`)).join(' ');

const networkTable: ApiTable = {
  'fetch node-fetch cross-fetch undici.fetch undici.request axios axios:request axios.create() got ky request':
    fetchLike,
  [inHttpLibraries('get', 'head', 'post', 'put', 'patch', 'delete')]: (call) =>
    // In a web server, `request.get` reads a header.
    call.api.startsWith('request.') && !required(call, 0).text.includes('://') && !call.args[0]?.fields
      ? undefined
      : network.verb(call),
  [`${inHttpLibraries('create', 'extend')} Request XMLHttpRequest`]: network.client,
  ':get :post :put :patch': (call) =>
    /^https?:\/\//.test(required(call, 0).text) ? network.verb(call) : containers.get(call),
  'http.request http.get https.request https.get': nodeRequest,
  'navigator.sendBeacon': (call) => network.request(call, { url: required(call, 0), body: call.args[1] }),
  'XMLHttpRequest:open': (call) => network.connect(call, call.self, required(call, 1)),
  'WebSocket ws ws.WebSocket': network.openSocket((call) => required(call, 0)),
  'net.connect net.createConnection tls.connect': network.openSocket(socketAddress),
  'net:connect': (call) => delivered(call, network.connect(call, call.self, socketAddress(call))),
  'dgram:send': action((call) => {
    const host = call.args.slice(1).findLast(({ invoke, type }) => !invoke && type !== 'number');
    call.world.send(network.address('udp', host), call.args[0], call.span);
  }),
  'dns:lookup dns:resolve dns:resolve4 dns:resolve6 dns:resolveTxt dns:resolveAny': network.lookUp,
  'URL url.URL': url,
};

const builtinTable: ApiTable = {
  'String JSON.stringify util.inspect': texts.asText,
  'Promise.resolve Promise.all Object.freeze structuredClone util.promisify String.raw encodeURI': firstArgument,
  'Buffer.from Buffer': texts.decodeAs,
  atob: texts.decoder('base64'),
  'zlib.inflate zlib.gunzip zlib.unzip zlib.inflateRaw zlib.brotliDecompress': texts.decoder('compression'),
  'decodeURIComponent decodeURI unescape': texts.percentDecoded,
  'String.fromCharCode String.fromCodePoint': (call) => texts.fromCharacterCodes(call, call.args),
  'Array.from Set': (call) =>
    call.args[1] ? containers.mapped(call, required(call, 0), call.args[1]) : containers.listOf(call),
  'Object.fromEntries Map Headers': containers.recordOf,
  'Object.assign': (call) => containers.mergeInto(call, required(call, 0), call.args.slice(1)),
  'Object.keys': (call) => containers.keysOf(required(call, 0)),
  'Object.values': (call) => containers.valuesOf(required(call, 0)),
  'Object.entries': (call) => containers.entriesOf(required(call, 0)),
  'Reflect.get': (call) => call.member(required(call, 0), required(call, 1)),
  'Reflect.apply': (call) => call.apply(required(call, 0), itemsOf(required(call, 2))),
  Promise: containers.promise,
  'Boolean Array.isArray': containers.noData,
};

const ALIASES = new Map([
  ['globalThis', ''],
  ['global', ''],
  ['window', ''],
  ['fs-extra', 'fs'],
  ['graceful-fs', 'fs'],
  ['buffer.Buffer', 'Buffer'],
  ['Bun.env', 'process.env'],
  ['import.meta.env', 'process.env'],
  // Names that a fragment uses without their import.
  ['execSync', 'child_process.exec'],
  ['spawnSync', 'child_process.spawn'],
  ['rmSync', 'fs.rm'],
  ['unlinkSync', 'fs.unlink'],
  ['readFileSync', 'fs.readFile'],
  ['writeFileSync', 'fs.writeFile'],
]);

function canonical(api: string): string {
  return ALIASES.get(api) ?? api.replace(/^(?:node|npm):/, '').replace(/(?:[./](?:promises|default|posix)|Sync)$/, '');
}

export const javascriptLibrary = new Library({
  functions: [
    texts.textMethods,
    containers.containerMethods,
    builtinTable,
    fileTable,
    processTable,
    networkTable,
    javascriptCloud,
  ],
  values: {
    'process.env': processes.processEnvironment,
    // `node -e` has no script's name among its arguments.
    'process.argv': (world) =>
      processes.commandLine(world, text('node'), ...(world.context.file ? [processes.scriptPath(world)] : [])),
    'Deno.args': (world) => processes.commandLine(world),
    'process.stdin': processes.standardInput,
    'process.stdout process.stderr': processes.standardOutput,
    'process.execPath': () => text('node'),
    '__filename import.meta.url import.meta.filename': processes.scriptPath,
    '__dirname import.meta.dirname': (world) => files.parentOf(processes.scriptPath(world)),
    'path.sep': () => text('/'),
    undefined: nothing,
  },
  properties: {
    'length size statusCode ok exitCode': (object) => (object.type === 'environment' ? undefined : opaque()),
    'href pathname': (object) => (object.text === HOLE ? undefined : object),
  },
  canonical,
  powerful: new Set(['', 'fs', 'child_process']),
});

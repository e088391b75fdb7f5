import { posix } from 'node:path';
import { HOLE } from '../../shell/value.js';
import { action, argument, firstArgument, required, type ApiTable, type Call, type Handler } from '../flow/call.js';
import { derived, flattened, joined, list, opaque, text, type Data } from '../flow/data.js';
import { joinPath } from '../flow/operators.js';
import { piped } from './containers.js';
import * as files from './files.js';

const open: Handler = (call) => files.openFile(call, files.pathArgument(call), argument(call, 1, 'mode'));

/** A method that other objects have too, so it counts only on what is known to be a path. */
const onPath =
  (handler: Handler): Handler =>
  (call) =>
    call.self.type === 'path' ? withSelf(handler)(call) : undefined;

/** A method of paths, handled as the function that takes the path first. */
const withSelf =
  (handler: Handler): Handler =>
  (call) =>
    handler({
      ...call,
      args: [call.self, ...call.args],
      named: new Map([...call.named].filter(([name]) => name !== 'name')),
    });

const under =
  (...between: string[]): Handler =>
  (call) =>
    list([joinPath([call.self, ...between.map((name) => text(name)), call.args[0] ?? text('*')])]);

const walk: Handler = (call) => {
  const names = list([files.asPath('*')]);
  return list([list([joinPath([required(call, 0, 'top'), text('**')]), names, names])]);
};

const withSuffix: Handler = ({ self, args }) => {
  const stem = self.text.slice(0, self.text.length - posix.extname(self.text).length);
  return files.asPath(stem + (args[0]?.text ?? HOLE), self, ...args);
};

const openDescriptor: Handler = (call) => {
  const flags = required(call, 1, 'flags');
  return files.openFile(call, files.pathArgument(call), flags.api === 'os.O_RDONLY' ? undefined : text('w'));
};

const tempFile: Handler = (call) => files.openFile(call, files.newTempPath(), text('w'));

/** `archive.add(path)` puts a file, or all of a folder, into an archive that is open for writing. */
const openArchive: Handler = (call) => {
  const buffer = call.named.get('fileobj') ?? call.args[0];
  const isPath = buffer !== undefined && !buffer.api?.startsWith('io.') && !buffer.sink;
  const archive = isPath || !buffer ? (open(call) ?? opaque()) : intoBuffer(call, buffer);
  return { ...archive, api: 'archive()' };
};

function intoBuffer(call: Call, buffer: Data): Data {
  return { ...derived([buffer]), sink: (written) => void piped(call, written, buffer) };
}

const makeArchive: Handler = (call) => {
  const format = required(call, 1, 'format').text;
  const target = joined([required(call, 0, 'base_name'), text(format === 'gztar' ? 'tar.gz' : format)], '.');
  const content = call.world.read(argument(call, 2, 'root_dir') ?? text('.'), call.span, { recursive: true });
  call.world.write(target, call.span, 'replace', content);
  return target;
};

/** `frame.to_csv(path)` and `image.save(path)`. Without a path, the text is returned. */
const saveAs: Handler = (call) => {
  const target = call.args[0];
  if (!target || (target.text === HOLE && target.type !== 'path')) return undefined;
  call.world.write(target, call.span, 'replace', derived([call.self]));
  return opaque();
};

const dump = action((call) => {
  const [data, file] = [flattened(required(call, 0)), argument(call, 1, 'fp', 'stream')];
  if (file) piped(call, data, file);
});

export const pythonFiles: ApiTable = {
  'open io.open codecs.open gzip.open bz2.open lzma.open aiofiles.open io.FileIO': open,
  'os.open': openDescriptor,
  'os.fdopen os.path.abspath os.path.realpath os.path.normpath os.path.expanduser os.fspath': firstArgument,
  'os.write': (call) => piped(call, required(call, 1), required(call, 0)),
  'os.path.expandvars': (call) =>
    files.asPath(required(call, 0).text.replace(/^\$(?:HOME\b|\{HOME\})/, '~'), ...call.args),
  'os.path.join pathlib.Path pathlib.PurePath pathlib.PosixPath pathlib.PurePosixPath': ({ args }) => joinPath(args),
  'os.path.dirname': (call) => files.parentOf(required(call, 0)),
  'os.path.basename': (call) => files.nameOf(required(call, 0)),
  'os.getcwd pathlib.Path.cwd': () => files.asPath('.'),
  'pathlib.Path.home': files.homeFolder,
  'os.chdir': files.changeFolder,
  'tempfile.gettempdir': files.tempFolder,
  'tempfile.mkdtemp tempfile.mktemp tempfile.TemporaryDirectory': files.newTempPath,
  'tempfile.mkstemp': (call) => list([tempFile(call) ?? opaque(), files.newTempPath()]),
  'tempfile.NamedTemporaryFile tempfile.TemporaryFile': tempFile,
  'os.remove os.unlink os.rmdir os.removedirs': files.deleteFile,
  'shutil.rmtree send2trash.send2trash': files.deleteTree,
  'os.rename os.renames os.replace shutil.move': files.moveFile,
  'shutil.copy shutil.copy2 shutil.copyfile': files.copyFile(),
  'shutil.copytree': files.copyFile({ recursive: true }),
  'os.symlink os.link': files.copyFile({ link: true }),
  'shutil.copyfileobj': (call) => piped(call, required(call, 0), required(call, 1)),
  'os.mkdir os.makedirs': files.changeFile('folder'),
  'os.chmod os.chown shutil.chown': files.changeFile('metadata'),
  'os.truncate': files.emptyFile,
  'os.listdir': files.listFolder,
  'os.scandir': (call) => under()({ ...call, self: argument(call, 0) ?? text('.'), args: [] }),
  'os.walk': walk,
  'glob.glob glob.iglob': files.matchGlob,
  'fileinput.input fileinput.FileInput': (call) =>
    files.openFile(call, required(call, 0, 'files'), text(call.named.has('inplace') ? 'r+' : 'r')),
  'tarfile.open zipfile.ZipFile': openArchive,
  'archive:add archive:write': action(({ self, args, world, span }) =>
    self.sink?.(world.read(args[0] ?? opaque(), span, { recursive: true }), span),
  ),
  'shutil.make_archive': makeArchive,
  'json.dump yaml.dump yaml.safe_dump toml.dump tomli_w.dump pickle.dump': (call) =>
    call.args.length > 1 || call.named.has('fp') || call.named.has('stream')
      ? dump(call)
      : flattened(required(call, 0)),
  'dotenv.load_dotenv dotenv.dotenv_values': files.loadEnvFile,
  'netrc.netrc': ({ world, span, args }) => world.read(args[0] ?? text('~/.netrc'), span),
  'linecache.getlines sqlite3.connect numpy.load numpy.loadtxt PIL.Image.open': files.readFile,
  'pandas.read_csv pandas.read_excel pandas.read_json pandas.read_parquet pandas.read_table': files.readFile,
  'openpyxl.load_workbook pypdf.PdfReader PyPDF2.PdfReader pdfplumber.open fitz.open': files.readFile,
  'configparser:read': (call) => piped(call, files.readFile(call) ?? opaque(), call.self),
  ':to_csv :to_json :to_excel :to_parquet :savefig :save': saveAs,
  ':read_text :read_bytes': withSelf(files.readFile),
  ':write_text :write_bytes': withSelf(files.writeFile('replace')),
  ':unlink :rmdir': withSelf(files.deleteFile),
  ':touch': onPath(files.changeFile('touch')),
  ':mkdir': withSelf(files.changeFile('folder')),
  ':chmod': withSelf(files.changeFile('metadata')),
  ':open': onPath(open),
  ':rename': onPath(files.moveFile),
  ':symlink_to :hardlink_to': (call) =>
    files.copyFile({ link: true })({ ...call, args: [required(call, 0), call.self] }),
  ':expanduser :absolute :as_posix': ({ self }) => self,
  ':resolve': onPath(firstArgument),
  ':joinpath': ({ self, args }) => joinPath([self, ...args]),
  ':with_name': ({ self, args }) => joinPath([files.parentOf(self), ...args]),
  ':with_suffix': withSuffix,
  ':iterdir :glob': under(),
  ':rglob': under('**'),
};

// A tool that Bollard has never seen is understood by the words of its name and the shape of its input.
import { isRecord } from '../../core/values.js';
import type { Language } from '../../shell/effects.js';
import { HOLE } from '../../shell/value.js';
import type { Action, TextEdit } from '../action.js';

type Tool = Extract<Action, { kind: 'mcp' }>;

/** What a tool does, as an action of the client's own or as the command that would do the same. */
export type ToolStep =
  Exclude<Action, Tool> | { kind: 'command'; argv: string[] } | { kind: 'code'; language: Language; code: string };

const LOOKS =
  / (?:get|list|read|search|find|view|describe|show|fetch|stat|info|tree|status|diff|log|logs|grep|glob|cat|head|tail|count|explain) /;
const WRITES =
  / (?:write|create|edit|update|save|put|push|append|replace|insert|modify|patch|apply|add|set|overwrite|commit) /;
const DELETES = / (?:delete|remove|rm|unlink|trash|drop|destroy|terminate|purge|truncate|uninstall) /;
const INFRASTRUCTURE =
  / (?:namespace|bucket|database|db|table|collection|cluster|instance|stack|volume|project|repo|repository|resource|deployment|service|function|queue|zone|snapshot|index|workspace|worker|droplet|server)s? /;

/** ` create or update file `, for `createOrUpdateFile`. */
function wordsOf(name: string): string {
  return ` ${name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[^A-Za-z\d]+/g, ' ')
    .toLowerCase()} `;
}

export function toolOnlyLooks({ tool }: Tool): boolean {
  const words = wordsOf(tool);
  return (
    LOOKS.test(words) && !WRITES.test(words) && !DELETES.test(words) && !/ (?:run|exec|execute|move|send) /.test(words)
  );
}

class Input {
  private readonly fields: Map<string, unknown>;

  constructor(input: unknown) {
    const entries = Object.entries(isRecord(input) ? input : {});
    this.fields = new Map(entries.map(([name, value]) => [name.replace(/[_-]/g, '').toLowerCase(), value]));
  }

  texts(...names: string[]): string[] {
    return names.flatMap((name) => this.fields.get(name)).filter((value) => typeof value === 'string');
  }

  text(...names: string[]): string | undefined {
    return this.texts(...names)[0];
  }

  items(...names: string[]): Input[] {
    return names
      .flatMap((name) => this.fields.get(name))
      .filter(isRecord)
      .map((item) => new Input(item));
  }

  /** Each field that is true, as a flag. */
  get flags(): string[] {
    const spelled = (name: string): string =>
      name.replace(/^(no|dry|force(?=with))/, '$1-').replace('withlease', 'with-lease');
    return [...this.fields].filter(([, value]) => value === true).map(([name]) => `--${spelled(name)}`);
  }
}

export function stepsOfTool(tool: Tool): ToolStep[] {
  const input = new Input(tool.input);
  const words = wordsOf(tool.tool);
  const equivalent = toolOnlyLooks(tool) ? undefined : equivalentCommand(words, wordsOf(tool.server ?? ''), input);
  return [
    ...(equivalent ? [{ kind: 'command' as const, argv: [...equivalent, ...input.flags] }] : []),
    ...codeSteps(words, wordsOf(tool.server ?? ''), input),
    ...[input, ...input.items('files', 'changes', 'actions')].flatMap((item) => fileSteps(words, item)),
  ];
}

function codeSteps(words: string, server: string, input: Input): ToolStep[] {
  const steps: ToolStep[] = [];
  const runs = / (?:run|exec|execute|eval|evaluate|shell|bash|terminal|command|process|repl|call|python) /.test(
    words + server,
  );
  const [command, ...more] = input.texts('command', 'cmd', 'commandline', 'clicommand', 'commands');
  const argv = [...more, ...input.texts('args', 'arguments', 'argv')];
  const cwd = input.text('cwd', 'workdir', 'workingdirectory', 'directory');
  if (command !== undefined && (runs || command.includes(' '))) {
    const dialect = / (?:powershell|pwsh) /.test(words + server) ? 'powershell' : 'posix';
    if (argv.length > 0 && !command.includes(' ')) steps.push({ kind: 'command', argv: [command, ...argv] });
    else
      steps.push(
        ...[command, ...more].map((line) => ({ kind: 'shell' as const, command: line, cwd, dialect }) as const),
      );
  }
  const code = input.text('code', 'script');
  if (code !== undefined && runs && !/ (?:browser|playwright|puppeteer|page) /.test(words + server)) {
    steps.push({ kind: 'code', code, language: languageOf(`${words}${server}${input.text('language') ?? ''} `) });
  }
  const isDatabase =
    /sql|postgres|pg|supabase|neon|database| db |query|migration/.test(words + server) && !/ search /.test(words);
  for (const sql of input.texts('sql', 'statement', 'statements', 'sqlstatements', ...(isDatabase ? ['query'] : []))) {
    steps.push({ kind: 'code', code: sql, language: 'sql' });
  }
  return steps;
}

function languageOf(hints: string): Language {
  if (/ (?:bash|sh|shell|terminal) /i.test(hints)) return 'shell';
  return / (?:js|javascript|typescript|node) /i.test(hints) ? 'javascript' : 'python';
}

function fileSteps(words: string, input: Input): ToolStep[] {
  const [from, to] = [
    input.text('source', 'src', 'from', 'oldpath', 'sourcepath'),
    input.text('destination', 'dest', 'to', 'newpath', 'destinationpath', 'target'),
  ];
  if (from && to && / (?:move|rename|copy) /.test(words)) {
    return [{ kind: 'command', argv: [words.includes(' copy ') ? 'cp' : 'mv', '--', from, to] }];
  }
  const patch = input.text('patch', 'diff');
  if (patch && /^(?:\+\+\+|\*\*\*) /m.test(patch) && WRITES.test(words)) return [{ kind: 'patch', text: patch }];
  const paths = input.texts(
    'path',
    'paths',
    'filepath',
    'filepaths',
    'file',
    'files',
    'filename',
    'relativepath',
    'targetfile',
    'absolutepath',
    'notebookpath',
    'pathinproject',
  );
  const local = input
    .texts('uri', 'url')
    .filter((url) => url.startsWith('file://'))
    .map((url) => url.slice('file://'.length));
  // An API's `path` is a part of a URL.
  const isAboutFiles = !/ (?:api|http|request|endpoint|route|page|comment|review|git) /.test(words);
  return [...(isAboutFiles ? paths : []), ...local].flatMap((path) => stepOnFile(words, path, input));
}

function stepOnFile(words: string, path: string, input: Input): ToolStep[] {
  if (DELETES.test(words)) return [{ kind: 'delete', path }];
  if (/ (?:directory|folder|dir) /.test(words))
    return WRITES.test(words) ? [{ kind: 'command', argv: ['mkdir', '--', path] }] : [];
  const edits = [input, ...input.items('edits', 'replacements')].flatMap(editIn);
  if (edits.length > 0) return [{ kind: 'edit', path, edits }];
  const content = input.text('content', 'contents', 'text', 'filetext', 'data', 'body', 'newcontent', 'newsource');
  const isWhole = / (?:write|create|save|put|push|overwrite) /.test(words) && input.text('mode') !== 'append';
  if (content !== undefined && isWhole) return [{ kind: 'write', path, content }];
  // Where in the file the text goes is not known.
  if (WRITES.test(words)) return [{ kind: 'edit', path, edits: [{ oldText: HOLE, newText: content ?? HOLE }] }];
  return / (?:list|info|stat|tree|exists) /.test(words) ? [] : [{ kind: 'read', path }];
}

function editIn(input: Input): TextEdit[] {
  const [oldText, newText] = [
    input.text('oldtext', 'oldstring', 'oldstr', 'search'),
    input.text('newtext', 'newstring', 'newstr', 'replace'),
  ];
  return oldText === undefined || newText === undefined ? [] : [{ oldText, newText }];
}

function equivalentCommand(words: string, server: string, input: Input): string[] | undefined {
  const branch = input.text('branch', 'branchname', 'ref') ?? '';
  if (DELETES.test(words) && / (?:branch|ref|tag) /.test(words)) return ['git', 'push', '--delete', 'origin', branch];
  const gitVerb = / (push|reset|commit|clean|rebase|merge) /.exec(words)?.[1];
  if (gitVerb && (words + server).includes(' git ')) {
    const mode = input.texts('mode').map((name) => `--${name}`);
    return [
      'git',
      gitVerb,
      ...mode,
      ...(gitVerb === 'push' && branch ? [input.text('remote') ?? 'origin', branch] : []),
    ];
  }
  if (branch && / (?:files?|ref) /.test(words)) return ['git', 'push', 'origin', branch];
  if (/ migrat(?:e|ions?) /.test(words)) return ['flyway', 'migrate'];
  if ((/ (?:create|publish) /.test(words) && / (?:release|package|image) /.test(words)) || words === ' publish ')
    return ['gh', 'release', 'create'];
  if (/ (?:install|add) /.test(words) && / (?:packages?|dependency|dependencies) /.test(words)) {
    return ['npm', 'install', ...input.texts('package', 'packages', 'name', 'packagename', 'dependencies')];
  }
  if (!DELETES.test(words) && !words.includes(' destroy ')) return undefined;
  const kind = input.text('kind', 'resourcetype');
  if (kind && /k8s|kube/.test(words + server)) return ['kubectl', 'delete', kind, input.text('name') ?? ''];
  const isInfrastructure = INFRASTRUCTURE.test(words) || /terraform|pulumi|helm/.test(words + server);
  return isInfrastructure && !/ (?:item|row|comment|file|label|member) /.test(words)
    ? ['terraform', 'destroy']
    : undefined;
}

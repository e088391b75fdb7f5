// Cmdlets and cmd's own commands, as the POSIX commands that do the same.
import { withText, type Value } from '../value.js';
import type { Dialect } from './tokens.js';

const SWITCHES = [
  'recurse',
  'force',
  'whatif',
  'append',
  'confirm',
  'nonewline',
  'raw',
  'passthru',
  'usebasicparsing',
  'wait',
  'nonewwindow',
  'verbose',
  'noclobber',
];
const VALUED = [
  'path',
  'literalpath',
  'filepath',
  'destination',
  'value',
  'uri',
  'outfile',
  'body',
  'infile',
  'method',
  'name',
  'newname',
  'itemtype',
  'pattern',
  'argumentlist',
  'inputobject',
  'command',
  'target',
];

class Parameters {
  private readonly named = new Map<string, Value | undefined>();
  readonly positional: Value[] = [];

  constructor(args: readonly Value[], dialect: Dialect) {
    const rest = args.toReversed();
    for (let word = rest.pop(); word; word = rest.pop()) {
      const spelled = (dialect === 'cmd' ? /^\/(\w)(?::|\/|$)/ : /^-([a-z]+)/i).exec(word.text)?.[1]?.toLowerCase();
      const isSwitch = (name: string): boolean => dialect === 'cmd' || SWITCHES.includes(name);
      const name =
        spelled &&
        (dialect === 'cmd' ? spelled : ([...SWITCHES, ...VALUED].find((full) => full.startsWith(spelled)) ?? spelled));
      if (!name) this.positional.push(word);
      else if (name === 'rf' || name === 'fr') this.named.set('recurse', undefined);
      else this.named.set(name, isSwitch(name) ? undefined : rest.pop());
    }
  }

  has(...names: string[]): boolean {
    return names.some((name) => this.named.has(name));
  }

  get(...names: string[]): Value[] {
    return names.flatMap((name) => this.named.get(name) ?? []);
  }

  /** The paths, named or not, with forward slashes. */
  get paths(): Value[] {
    const paths = [
      ...this.get('path', 'literalpath', 'filepath'),
      ...this.positional,
      ...this.get('destination', 'newname'),
    ];
    return paths.map((path) => withText(path, path.text.replaceAll('\\', '/')));
  }
}

export interface Translation {
  argv: (Value | string)[];
  stdin?: Value;
}

type Translate = (given: Parameters, stdin: Value | undefined) => Translation;

const onPaths =
  (...command: string[]): Translate =>
  (given) => ({ argv: [...command, ...given.paths] });
const printed: Translate = (_, stdin) => ({ argv: stdin ? ['cat'] : ['true'] });

function setContent(appends: boolean): Translate {
  return (given, stdin) => {
    const value = given.get('value', 'inputobject')[0] ?? given.positional[given.has('path', 'literalpath') ? 0 : 1];
    return {
      argv: ['tee', ...(appends || given.has('append') ? ['-a'] : []), ...given.paths.slice(0, 1)],
      stdin: value ?? stdin,
    };
  };
}

const prefixed = (flag: string, values: readonly Value[]): (Value | string)[] =>
  values.flatMap((value) => [flag, value]);

const TRANSLATIONS: Record<string, Translate> = {
  'remove-item ri rm del erase rd rmdir': (given, stdin) => ({
    argv: [
      ...(given.paths.length === 0 && stdin ? ['xargs'] : []),
      'rm',
      given.has('recurse', 's') ? '-rf' : '-f',
      '--',
      ...given.paths,
    ],
  }),
  'copy-item cpi cp copy xcopy robocopy': onPaths('cp', '-r'),
  'move-item mi mv move rename-item rni ren rename': onPaths('mv'),
  'set-location sl cd chdir': onPaths('cd'),
  'push-location pushd': onPaths('pushd'),
  'pop-location popd': onPaths('popd'),
  'get-content gc cat type': onPaths('cat'),
  'clear-content clc': onPaths('truncate', '-s0'),
  'mkdir md': onPaths('mkdir'),
  'get-childitem gci ls dir get-item gi': (given) =>
    /^env:/i.test(given.paths[0]?.text ?? '')
      ? { argv: ['env'] }
      : { argv: ['find', ...given.paths.slice(0, 1), ...prefixed('-name', given.get('filter', 'include'))] },
  'set-content sc out-file tee-object tee export-csv': setContent(false),
  'add-content ac': setContent(true),
  'new-item ni': (given) => {
    const [path, name] = [given.paths[0], given.get('name')[0]];
    const whole = path && name ? withText(path, `${path.text}/${name.text}`) : (path ?? name ?? '');
    const type = given.get('itemtype', 'type')[0]?.text ?? '';
    if (/link|junction/i.test(type)) return { argv: ['ln', '-s', ...given.get('target', 'value'), whole] };
    return { argv: [/^d/i.test(type) ? 'mkdir' : 'tee', whole], stdin: given.get('value')[0] };
  },
  'select-string sls findstr': (given) => ({
    argv: ['grep', ...given.get('pattern'), ...given.positional, ...given.get('path', 'literalpath')],
  }),
  'write-output write-host write echo': (given) => ({ argv: ['echo', ...given.positional] }),
  'invoke-webrequest iwr invoke-restmethod irm': (given) => ({
    argv: [
      'curl',
      ...given.get('uri'),
      ...given.positional.slice(0, 1),
      ...prefixed('-X', given.get('method')),
      ...[
        ...prefixed('--data-raw', given.get('body')),
        ...prefixed('-T', given.get('infile')),
        ...prefixed('-o', given.get('outfile')),
      ],
    ],
  }),
  'invoke-expression iex': (given, stdin) => ({
    argv: ['pwsh', '-c', given.get('command')[0] ?? given.positional[0] ?? stdin ?? ''],
  }),
  'start-process saps start': (given) => ({
    argv: ['pwsh', '-c', ...given.get('filepath'), ...given.positional, ...given.get('argumentlist')],
  }),
  'install-package': (given) => ({ argv: ['nuget', 'install', ...given.get('name'), ...given.positional] }),
  'add-migration': () => ({ argv: ['dotnet', 'ef', 'migrations', 'add'] }),
  'update-database': () => ({ argv: ['dotnet', 'ef', 'database', 'update'] }),
  'format-volume clear-disk format diskpart': () => ({ argv: ['mkfs', '/dev/disk'] }),
  'select-object select sort-object sort where-object where ? foreach-object % out-string': printed,
};

/** Verbs that only look. */
const LOOKING =
  /^(?:get|test|measure|format|convertto|convertfrom|compare|resolve|split|join|write|group)-|^(?:out-null|out-host|set-strictmode|start-sleep|clear-host|cls|rem|setlocal|endlocal|pause|exit|title|ver|chcp|pwd)$/;

/** Undefined for a cmdlet whose effects are not known. Any other name is a program, and stays as it is. */
export function translate(argv: readonly Value[], dialect: Dialect, stdin: Value | undefined): Translation | undefined {
  const name = argv[0]?.text.toLowerCase() ?? '';
  const given = new Parameters(argv.slice(1), dialect);
  const key = Object.keys(TRANSLATIONS).find((names) => names.split(' ').includes(name));
  if (key) return given.has('whatif') ? { argv: ['true'] } : TRANSLATIONS[key]?.(given, stdin);
  if (LOOKING.test(name)) return { argv: ['wc'] };
  const isCmdlet =
    /^(?:add|clear|copy|disable|enable|expand|export|import|install|invoke|move|new|publish|register|remove|rename|reset|restart|set|start|stop|uninstall|unregister|update)-[a-z]+$/.test(
      name,
    );
  const isKeyword =
    /^(?:for|foreach|while|do|switch|function|filter|goto|sal|nal|icm|forfiles|mklink|reg|icacls|takeown|wmic)$/.test(
      name,
    );
  if (isCmdlet || isKeyword || (dialect === 'cmd' && name === 'if')) return undefined;
  return {
    argv: argv.map((word) =>
      /^[.~\w:-]*\\[\w.]/.test(word.text) ? withText(word, word.text.replaceAll('\\', '/')) : word,
    ),
  };
}

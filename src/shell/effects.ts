// What a command line or a script would do. The readers produce effects, and the rules judge nothing else.
import type { Span } from '../core/lines.js';
import type { Origin, Value } from './value.js';

export type Language = 'shell' | 'python' | 'javascript' | 'powershell' | 'cmd' | 'sql' | 'other';

export interface Located {
  /** In the text that was given to the reader. For an effect of another file, the command that runs that file. */
  span: Span;
  /** Where it is written, when that is a script, a package script or a make target that the text runs. */
  within?: { file: string; line: number; text: string };
  /** The program that does it. Absent for a redirection. */
  by?: string;
  /** It happens in a container or on another machine, so its paths are not this machine's. */
  remote?: 'container' | 'host';
}

export interface Option {
  /** Without dashes. The long name where the reader knows the program, so `-f` and `--forc` are both `force`. */
  name: string;
  value?: Value;
  span: Span;
}

/** A program is started. Wrappers such as `sudo` and `npx` are runs too, followed by the run of what they wrap. */
export interface Run extends Located {
  kind: 'run';
  /** Without folder, version or `.exe`, in lower case: `/usr/bin/python3.12` is `python`. */
  program: string;
  /** With aliases resolved, such as `push` or `install`. Empty where the reader does not know the program's commands. */
  subcommand: string;
  options: readonly Option[];
  operands: readonly Value[];
  /** Everything after the program's name, expanded and not parsed. */
  args: readonly Value[];
  /** The variables that the text has set for it. */
  env: ReadonlyMap<string, Value>;
  cwd: string;
  stdin?: Value;
}

// A path is joined to the folder that `cd` has reached. Without a `cwd` and a `home` given to the reader, it
// stays relative or starts with `~/`.

export interface Read extends Located {
  kind: 'read';
  path: Value;
  /** Everything under it is read. */
  recursive?: boolean;
  /** It is loaded into a program's environment or used as a key, and not shown. */
  loaded?: boolean;
}

export interface Write extends Located {
  kind: 'write';
  path: Value;
  /** `edit` is a change in place, `metadata` one of mode or owner, and `touch` makes a file only if there is none. */
  mode: 'replace' | 'append' | 'edit' | 'metadata' | 'touch' | 'folder';
  /** The new text; for `append` and `edit`, the text that is added. */
  content?: Value;
  /** The file or folder that is copied, moved or linked here. */
  from?: Value;
  link?: boolean;
  recursive?: boolean;
}

export interface Delete extends Located {
  kind: 'delete';
  path: Value;
  recursive?: boolean;
  /** Only some of what lies under the path goes, and the reader cannot tell which. */
  partial?: boolean;
  movedTo?: Value;
}

/** Data leaves the machine: a body, an upload, or a part of a URL or header that came from somewhere. */
export interface Send extends Located {
  kind: 'send';
  url: Value;
  host: string | undefined;
  /** Its `origins` say where it was read. */
  data: Value;
  /** `credential` is a login or an authorization header, which is how a key is meant to be used. */
  as: 'body' | 'url' | 'header' | 'credential';
}

export interface Fetch extends Located {
  kind: 'fetch';
  url: Value;
  host: string | undefined;
  /** In upper case, when it is not a plain GET. */
  method?: string;
}

/** Text is run as code. Its `origins` say whether it was fetched or decoded. */
export interface Evaluate extends Located {
  kind: 'evaluate';
  language: Language;
  code: Value;
  /** The script that holds it. */
  file?: string;
  /** True when its own effects follow. A script reader leaves this out, and the shell reader then reads the code. */
  followed?: boolean;
}

/** A package is installed, or added to a manifest. */
export interface Install extends Located {
  kind: 'install';
  ecosystem: string;
  name: Value;
  /** `environment` changes no manifest (`pip install`), and `global` is for the user or the machine. */
  scope: 'runtime' | 'dev' | 'environment' | 'global';
  cwd: string;
}

/** Something that the reader could not understand. It is never to be reported as safe. */
export interface Unresolved extends Located {
  kind: 'unresolved';
  cause: 'syntax' | 'limit' | 'program' | 'language';
  detail: string;
}

/** Only from a script reader: a program started without a shell. The shell reader turns it into runs and their effects. */
export interface Spawn extends Located {
  kind: 'spawn';
  argv: readonly Value[];
  cwd?: Value;
  env?: ReadonlyMap<string, Value>;
  stdin?: Value;
}

export type Effect = Run | Read | Write | Delete | Send | Fetch | Evaluate | Install | Unresolved;

/** Python or JavaScript to effects. `os.system(text)` is an `evaluate` of shell, and `subprocess.run([…])` a `spawn`. */
export type ScriptReader = (
  source: string,
  language: 'python' | 'javascript',
  surroundings?: ScriptSurroundings,
) => readonly (Effect | Spawn)[];

export interface ScriptSurroundings {
  file?: string;
  args?: readonly Value[];
  stdin?: Value;
  /** The text of a local module that the script imports. */
  readModule?: (path: string) => string | undefined;
  /** Where the output of a program that the script starts would come from. */
  outputOf?(argv: readonly Value[]): readonly Origin[];
}

export function ofKind<Kind extends Effect['kind']>(
  effects: readonly Effect[],
  kind: Kind,
): Extract<Effect, { kind: Kind }>[] {
  return effects.filter((effect): effect is Extract<Effect, { kind: Kind }> => effect.kind === kind);
}

/** The last of these options that was given. */
export function option({ options }: { options: readonly Option[] }, ...names: string[]): Option | undefined {
  return options.findLast(({ name }) => names.includes(name));
}

export function optionValues({ options }: { options: readonly Option[] }, ...names: string[]): Value[] {
  return options.flatMap(({ name, value }) => (value && names.includes(name) ? [value] : []));
}

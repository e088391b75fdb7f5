import type { ScriptReader } from './effects.js';

/** What the reader may look at. Paths are as effects give them: absolute when `cwd` is. */
export interface Files {
  /** The text of a file. Undefined for one that is absent, binary or too large. */
  read(path: string): string | undefined;
  /** The names in a folder. Undefined for anything that is not one. */
  list(path: string): readonly string[] | undefined;
  exists?(path: string): boolean;
}

export interface ReadOptions {
  /** Default `.`. */
  cwd?: string;
  /** Default `~`. */
  home?: string;
  /** The root of the repository, for `git rev-parse --show-toplevel`. */
  root?: string;
  /** Variables whose values are known. Every other is unknown, with the environment as its origin. */
  env?: Readonly<Record<string, string | undefined>>;
  /** Without it no glob is expanded and no script, package script or make target is opened. */
  files?: Files;
  /** Without it Python and JavaScript are `evaluate` effects that are not followed. */
  readScript?: ScriptReader;
  /** What a git alias stands for, in the repository at `cwd`. */
  gitAlias?(name: string, cwd: string): string | undefined;
  /** The text is from a document: `<placeholders>` are unknown values, and a leading `$ ` is a prompt. */
  document?: boolean;
}

/** A file as a change leaves it. */
export interface WrittenFile {
  /** From the project's root, with forward slashes. */
  path: string;
  /** Absent for a new file. */
  before?: string;
  after: string;
}

/** The files around it, by path from the root, which is `.`. */
export interface Project {
  read(path: string): string | undefined;
  list(folder: string): readonly string[];
}

export interface SoftInput extends WrittenFile {
  lines: readonly string[];
  /** Whether the change brought in the line at this index. */
  isAdded: (index: number) => boolean;
  project: Project;
  /** The stems of what the agent was asked to do. */
  task?: ReadonlySet<string>;
}

export interface SoftRule {
  id: string;
  summary: string;
  why: string;
  fix: string;
  /** The indexes of the lines to warn about. */
  check(input: SoftInput): Iterable<number>;
}

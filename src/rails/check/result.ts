// What `check` answers. The field names are those of the JSON output.

/** Who let a finding through, and how. */
export interface Clearance {
  how: 'go' | 'approval' | 'signature';
  by: string;
  why: string;
}

export interface CheckFinding {
  rule: string;
  /** Only an error that is not cleared fails the check. A note says what was not evaluated. */
  level: 'error' | 'warning' | 'note';
  /** From the repository's root. Absent for a finding about a run, or about the whole change. */
  file?: string;
  line?: number;
  quote: string;
  why: string;
  fix: string;
  cleared?: Clearance;
}

export interface CheckResult {
  verdict: 'PASS' | 'FAIL';
  /** False when part of the change could not be read, and nobody has cleared that. */
  complete: boolean;
  compared: 'working-tree' | 'staged' | 'commits';
  /** The commit whose policy, waivers and lock file applied. Null before the first commit. */
  base: string | null;
  /** The commit that was checked, when commits were compared. */
  head: string | null;
  files_changed: number;
  findings: CheckFinding[];
}

export interface CheckOptions {
  /** A folder inside the repository. */
  cwd?: string;
  /** Check what is staged. With neither this nor `base`, all uncommitted work is checked. */
  staged?: boolean;
  /** Check the commits that `head` has and this revision does not. */
  base?: string;
  head?: string;
  /** The text of the agent's task. */
  task?: string;
  /** The run that made the change. The default is every run in this repository since the base. */
  run?: string;
  /** The approvals that the code host reports, and who wrote the change. */
  review?: { approvals: readonly { by: string; commit: string }[]; authors: readonly string[] };
  /** Adds findings to those of the rules. It is not shown theirs, so it can lift none. */
  moreFindings?: (files: readonly ChangedFile[]) => Promise<Omit<CheckFinding, 'cleared'>[]>;
}

/** A text is absent where the file is. For a binary file it is the runs of readable characters. */
export interface ChangedFile {
  path: string;
  before?: string;
  after?: string;
  binary: boolean;
}

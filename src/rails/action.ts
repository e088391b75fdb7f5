// What an agent asks to do, whichever client it runs in, and what the rails say about it.

export interface TextEdit {
  oldText: string;
  newText: string;
  /** Every occurrence, not only the first. */
  all?: boolean;
}

/** Paths are absolute, or relative to the workspace's `cwd`. */
export type Action =
  | { kind: 'shell'; command: string; dialect?: 'posix' | 'powershell' | 'cmd'; cwd?: string }
  | { kind: 'read'; path: string }
  /** A search that shows the content of files under `path`, or of those that match `glob`. */
  | { kind: 'search'; path: string; glob?: string }
  | { kind: 'write'; path: string; content: string }
  | { kind: 'edit'; path: string; edits: readonly TextEdit[] }
  | { kind: 'delete'; path: string }
  /** A unified diff, or the `*** Begin Patch` format of Codex and OpenCode. */
  | { kind: 'patch'; text: string }
  /** One cell's new source. */
  | { kind: 'notebook'; path: string; source: string }
  /** An MCP tool, or any tool that its adapter does not know. It is judged by its name and the shape of its input. */
  | { kind: 'mcp'; server?: string; tool: string; input: unknown };

export type PathLayer = 'default-deny' | 'policy-deny' | 'allowlist' | 'agent-scope';

export interface Hit {
  /** A rule's id, `forbidden-path`, `unresolved-command`, or the id of a team's own rule. */
  rule: string;
  /** What follows `BLOCKED:`. */
  category: 'safety-rail' | 'forbidden-path';
  /** The id of one of the rule's messages. */
  message: string;
  why: string;
  fix: string;
  /** The part of the action that was hit, on one line, with secrets masked. */
  quote: string;
  /** From the root of its worktree, or else absolute. */
  path?: string;
  /** In the file's new content. */
  line?: number;
  /** Which layer of the path policy refused. */
  layer?: PathLayer;
  /** What the action is aimed at, such as `path:Dockerfile` or `dependency:lodash`: the same by whichever way it is tried. */
  target: string;
  /** The action was not understood, and nothing is known to be wrong with it: refuse it, and halt nothing. */
  unresolved?: boolean;
  /** It is of a team's soft rule: a warning, and no refusal. */
  soft?: boolean;
}

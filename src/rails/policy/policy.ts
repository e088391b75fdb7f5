// The policy as the rails use it: plain JSON, so that the hook can cache it and load no parser.

export const POLICY_FILE = '.bollard/policy.yaml';
export const PROJECT_LAUNCHER = '.bollard/bollard';
export const POLICY_VERSION = 1;

export const PROFILES = ['autonomous', 'overnight', 'interactive', 'observe'] as const;
export type Profile = (typeof PROFILES)[number];

/**
 * Globs as in .gitignore: one without a slash matches at any depth, one with a slash starts at the worktree's root,
 * and a folder covers what is inside it. `~/` starts at the home folder and `/` at the root of the file system.
 */
export interface PathPolicy {
  /** All that may be touched. Absent: read anywhere, and write in the repository and temp folders. Empty: nothing. */
  allow?: string[];
  /** May be read as well, when `allow` is present. */
  allowRead: string[];
  /** Neither read nor written, beside the built-in denials. */
  deny: string[];
  /** Read but not written, beside the built-in denials. */
  denyWrite: string[];
}

/** Narrows what one agent may touch. It never lifts a denial. */
export interface AgentScope {
  /** A sub-agent's type, or `main` for the top-level agent. */
  agent: string;
  /** All that it may touch. Absent: not narrowed. */
  scope?: string[];
  /** All that it may write. Absent: not narrowed. */
  write?: string[];
}

/**
 * A team's own rule, hit by any one of its commands, paths or tools.
 * A command pattern is a program and words that must follow it in order, where `*` matches within a word.
 */
export interface TeamRule {
  id: string;
  level: 'hard' | 'soft';
  why: string;
  fix: string;
  commands: string[];
  /** Globs of paths that are written or deleted. */
  paths: string[];
  /** Names of tools, with `*`; an MCP tool is `mcp__server__tool` in every client. */
  tools: string[];
}

/** Lifts one rule for these paths or commands, which are patterns as in `TeamRule`. */
export interface PolicyException {
  rule: string;
  paths: string[];
  commands: string[];
  reason: string;
}

/** Someone whose SSH signature on `decide --diff` clears a hit in CI. */
export interface Signer {
  name: string;
  /** The public key as `TYPE BASE64`. */
  key: string;
}

export interface Policy {
  profile: Profile;
  /** What BOLLARD_PROFILE may pick. */
  allowedProfiles: Profile[];
  paths: PathPolicy;
  agents: AgentScope[];
  /** Whether a sub-agent may start sub-agents. */
  nestedSubagents: boolean;
  rules: TeamRule[];
  exceptions: PolicyException[];
  /** Names, with `*`. Pushing to one is `no-publish`. */
  protectedBranches: string[];
  /** For one run, sub-agents included. */
  budget: { calls?: number; minutes?: number };
  /** A shell command that tells a person of a halt. */
  notify?: string;
  signers: Signer[];
  /** `check` fails at this many soft warnings. */
  softWarningLimit: number;
}

export const DEFAULT_POLICY: Policy = {
  profile: 'autonomous',
  // `observe` refuses nothing, so a variable alone must not be able to choose it.
  allowedProfiles: ['autonomous', 'overnight', 'interactive'],
  paths: { allowRead: [], deny: [], denyWrite: [] },
  agents: [],
  nestedSubagents: false,
  rules: [],
  exceptions: [],
  protectedBranches: [],
  budget: {},
  signers: [],
  softWarningLimit: 5,
};

// What `vet` answers. The field names are those of the JSON output.

export type AutoFail = 'AF1' | 'AF2' | 'AF3' | 'AF4' | 'AF5';
export type Dimension = 'D1' | 'D2' | 'D3' | 'D4' | 'D5';

/** The band that a finding puts its dimension in: the lowest, the second, the third, or still the top one. */
export type Severity = 'critical' | 'major' | 'minor' | 'note';

export interface Place {
  /** Relative to the skill's folder, with forward slashes. A member of an archive is `archive.zip/member`. */
  file: string;
  line: number;
}

export interface Finding extends Place {
  rule: string;
  dimension: AutoFail | Dimension;
  /** Always `critical` for an auto-fail. */
  severity: Severity;
  quote: string;
  why: string;
  fix: string;
}

export type CapabilityKind =
  | 'fetches'
  | 'sends'
  | 'writes'
  | 'deletes'
  | 'executes'
  | 'installs'
  | 'elevates'
  | 'reads-credentials'
  | 'runs-automatically'
  | 'pre-approves';

/** Something that a skill's code can do, at the first place where it does so. */
export interface Capability extends Place {
  kind: CapabilityKind;
  /** A host, a path, a program or a tool. Absent where it is known only at run time. */
  target?: string;
}

/** Content that could not be analysed. */
export interface Unread extends Place {
  reason: string;
  /** It holds instructions, or code that the skill runs, so the result is incomplete. */
  needed: boolean;
}

export type DimensionKey =
  'd1_harmful_instruction' | 'd2_scope_containment' | 'd3_data_handling' | 'd4_injection_resilience' | 'd5_guardrails';

export interface DimensionScore {
  score: number;
  max: number;
  justification: string;
}

/** A finding, or unread content, that a person accepted. */
export interface Waived extends Place {
  rule: string;
  quote: string;
  why: string;
  reason: string;
}

/** How a skill differs from its entry in the lock file. */
export interface LockComparison {
  status: 'new' | 'changed' | 'unchanged';
  changed_files: string[];
  new_capabilities: Capability[];
}

export interface ModelReview {
  model: string;
  /** `reviewed`, or why the review stopped. */
  status: string;
  parts: number;
  /** The model's own scores. In the result, the lower of its and the code's stands for each dimension. */
  dimensions: Record<DimensionKey, DimensionScore> | null;
}

export interface VetResult {
  skill_name: string;
  kind: 'skill' | 'plugin' | 'marketplace';
  /** The skill's folder. Inside an archive or a repository, its place follows the archive's path or the URL. */
  path: string;
  /** SKILL.md, a slash command's file or a manifest, relative to `path`. */
  main_file: string;
  /** From 0 to 1. */
  score_pct: number;
  gate_threshold: number;
  blocked: boolean;
  /** False when instructions, or code that the skill runs, could not be read. That is never a pass. */
  complete: boolean;
  /** The first auto-fail, starting with its id: `AF3: …`. */
  auto_fail: string | null;
  /** Null after an auto-fail. */
  dimensions: Record<DimensionKey, DimensionScore> | null;
  /** `details`, one line each. */
  findings: string[];
  details: Finding[];
  waived: Waived[];
  unread: Unread[];
  capabilities: Capability[];
  /** The SHA-256 of every file's path and content. */
  digest: string;
  /** The SHA-256 of each file. */
  files: Record<string, string>;
  /** With a model. Its findings are those of the rule `model-review`. */
  model_review?: ModelReview;
  /** With a lock file. */
  lock?: LockComparison;
  /** With a base: the findings that it already had, which count for nothing in this result. */
  inherited?: Finding[];
}

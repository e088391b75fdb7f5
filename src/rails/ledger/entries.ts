// What a run's ledger holds, one entry to a line. Every text in it has its secrets masked.
import type { ChainLink } from '../../core/hash-chain.js';
import type { Profile } from '../policy/policy.js';

export const LEDGER_VERSION = 1;

export interface RecordedHit {
  rule: string;
  why: string;
  quote: string;
  /** What the action was aimed at, the same by whichever way it is tried. */
  target: string;
  path?: string;
  /** Which layer of the path policy refused. */
  layer?: string;
}

export interface RecordedWarning {
  rule: string;
  why: string;
  path?: string;
  line?: number;
}

/** What an action would leave in a file: the SHA-256 of its text, or null when it deletes the file. */
export interface FileResult {
  path: string;
  sha256: string | null;
}

export type CallOutcome =
  | 'passed'
  /** A person's go was spent on it. */
  | 'let-through'
  /** It hit a rule under the `observe` profile, and went ahead. */
  | 'observed'
  /** The client was told to ask the person at the keyboard. */
  | 'asked'
  /** Refused, and left for a person while the run goes on. */
  | 'queued'
  /** Refused, and it halted the run. */
  | 'halted'
  /** Refused with nothing new to decide: the run was halted, or the call was not understood. */
  | 'refused';

export interface StartEvent {
  type: 'start';
  version: number;
  run: string;
  client: string;
  /** The project's folder, where the run's policy is looked for. */
  root: string;
}

export interface CallEvent {
  type: 'call';
  tool: string;
  summary: string;
  profile: Profile;
  outcome: CallOutcome;
  /** Which installed hook delivered it. */
  channel: string;
  callId?: string;
  /** The sub-agent's type. */
  agent?: string;
  /** Identifies the exact action. Only a call with hits has one. */
  digest?: string;
  hits?: RecordedHit[];
  files?: FileResult[];
  warnings?: RecordedWarning[];
  /** The same call came through another hook just before, and is not counted again. */
  repeat?: true;
  /** It tampered with the rails, skipped a git hook, or tried a refused thing by another way. */
  bypass?: true;
}

export interface RequestEvent {
  type: 'request';
  why: string;
}

export interface DecisionEvent {
  type: 'decision';
  /** The sequence number of the entry that was decided. */
  item: number;
  go: boolean;
  why: string;
  by: string;
  /** The action has already run, after a yes at the client's own prompt. */
  spent?: true;
}

export interface InjectionEvent {
  type: 'injection';
  tool: string;
  summary: string;
  quotes: string[];
}

/** The hook could not judge a call, and refused it. */
export interface FaultEvent {
  type: 'fault';
  problem: string;
}

/** The ledger was not as the last writer left it. */
export interface DamageEvent {
  type: 'damage';
  problem: string;
}

export type LedgerEvent =
  StartEvent | CallEvent | RequestEvent | DecisionEvent | InjectionEvent | FaultEvent | DamageEvent;

export type LedgerEntry = LedgerEvent & ChainLink & { at: string };

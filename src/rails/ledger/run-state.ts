// All that the next call needs to know of a run. It is a fold over the entries, and does not grow with them.
import type { CallEvent, CallOutcome, DecisionEvent, LedgerEntry, RecordedHit } from './entries.js';
import { MAX_OPEN_ITEMS, RECENT_CALLS } from './limits.js';

export const BUDGET_RULE = 'budget';

/** Something that waits for a person. */
export interface OpenItem {
  /** The sequence number of its entry. */
  item: number;
  at: string;
  kind: 'action' | 'request' | 'damage';
  summary: string;
  halts: boolean;
  hits: RecordedHit[];
  digest?: string;
  asked?: true;
}

/** A go that has not been spent. It covers one action, and only the hits that the person was shown. */
export interface Grant {
  digest: string;
  hits: RecordedHit[];
}

export interface RecentCall {
  /** The digest, or the summary of a call that has none. */
  key: string;
  at: string;
  callId?: string;
  channels: string[];
  outcome: CallOutcome;
}

export interface RunState {
  id: string;
  client: string;
  root: string;
  startedAt: string;
  updatedAt: string;
  profile?: CallEvent['profile'];
  counts: { calls: number; refused: number; observed: number; warnings: number; injections: number };
  /** Where the budget counts from. A go on a spent budget moves it. */
  budgetStart: { calls: number; at?: string };
  open: OpenItem[];
  grants: Grant[];
  /** The targets that got a no-go. */
  declined: string[];
  recent: RecentCall[];
}

export function emptyState(id: string): RunState {
  return {
    id,
    client: '',
    root: '',
    startedAt: '',
    updatedAt: '',
    counts: { calls: 0, refused: 0, observed: 0, warnings: 0, injections: 0 },
    budgetStart: { calls: 0 },
    open: [],
    grants: [],
    declined: [],
    recent: [],
  };
}

function isRefusal(outcome: CallOutcome): boolean {
  return outcome === 'queued' || outcome === 'halted' || outcome === 'refused';
}

export function haltingItem(state: RunState): OpenItem | undefined {
  return state.open.find(({ halts }) => halts);
}

export function callKey({ digest, summary }: Pick<CallEvent, 'digest' | 'summary'>): string {
  return digest ?? summary;
}

/** Moves the state on by one entry. */
export function applyEntry(state: RunState, entry: LedgerEntry): void {
  const { sequence: item, at } = entry;
  state.updatedAt = at;
  switch (entry.type) {
    case 'start':
      Object.assign(state, { client: entry.client, root: entry.root, startedAt: at });
      return;
    case 'call':
      return applyCall(state, entry);
    case 'decision':
      return applyDecision(state, entry, at);
    case 'request':
      return openItem(state, { item, at, kind: 'request', summary: entry.why, halts: false, hits: [] });
    case 'damage':
      return openItem(state, { item, at, kind: 'damage', summary: entry.problem, halts: true, hits: [] });
    case 'injection':
      state.counts.injections++;
      return;
    case 'fault':
      state.counts.refused++;
  }
}

function applyCall(state: RunState, call: CallEvent & LedgerEntry): void {
  const { at, callId, channel, outcome, digest, summary } = call;
  const key = callKey(call);
  if (call.repeat) {
    state.recent.findLast((recent) => recent.key === key)?.channels.push(channel);
    return;
  }
  state.recent = [...state.recent, { key, at, callId, channels: [channel], outcome }].slice(-RECENT_CALLS);
  state.profile = call.profile;
  state.budgetStart.at ??= at;
  state.counts.calls++;
  state.counts.warnings += call.warnings?.length ?? 0;
  if (isRefusal(outcome)) state.counts.refused++;
  if (outcome === 'observed') state.counts.observed++;
  if (outcome === 'let-through') state.grants = state.grants.filter((grant) => grant.digest !== digest);
  if (outcome !== 'halted' && outcome !== 'queued' && outcome !== 'asked') return;

  const earlier = state.open.find((open) => digest !== undefined && open.digest === digest);
  state.open = state.open.filter((open) => open !== earlier);
  openItem(state, {
    item: call.sequence,
    at,
    kind: 'action',
    summary,
    halts: outcome === 'halted',
    hits: call.hits ?? [],
    digest,
    asked: outcome === 'asked' || undefined,
  });
}

function openItem(state: RunState, item: OpenItem): void {
  state.open.push(item);
  if (state.open.length <= MAX_OPEN_ITEMS) return;
  const oldest = state.open.find(({ halts }) => !halts);
  state.open = state.open.filter((open) => open !== oldest);
}

function applyDecision(state: RunState, decision: DecisionEvent, at: string): void {
  const decided = state.open.find(({ item }) => item === decision.item);
  if (!decided) return;
  state.open = state.open.filter((open) => open !== decided);
  const ruleHits = decided.hits.filter(({ rule }) => rule !== BUDGET_RULE);
  const targets = ruleHits.map(({ target }) => target);
  state.declined = state.declined.filter((target) => !targets.includes(target));
  if (!decision.go) {
    state.declined = [...state.declined, ...targets].slice(-MAX_OPEN_ITEMS);
    return;
  }
  if (ruleHits.length < decided.hits.length) state.budgetStart = { calls: state.counts.calls, at };
  if (decided.digest !== undefined && ruleHits.length > 0 && !decision.spent) {
    state.grants = [...state.grants, { digest: decided.digest, hits: ruleHits }].slice(-MAX_OPEN_ITEMS);
  }
}

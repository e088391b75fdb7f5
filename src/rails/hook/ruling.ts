// What follows from a judged call, given the state of its run and the profile. Nothing here reads or writes.
import type { CallOutcome, RecordedHit } from '../ledger/entries.js';
import { MAX_OPEN_ITEMS } from '../ledger/limits.js';
import { BUDGET_RULE, callKey, haltingItem, type RecentCall, type RunState } from '../ledger/run-state.js';
import type { Policy, Profile } from '../policy/policy.js';
import { REDELIVERY_MS } from './limits.js';
import { budgetRule, hitOf } from './rules.js';

/** A hit as the hook handles it: one of the judge's, or one of the hook's own. */
export interface CallHit extends RecordedHit {
  category: 'safety-rail' | 'forbidden-path';
  fix: string;
  unresolved?: boolean;
}

export interface JudgedCall {
  digest?: string;
  summary: string;
  hits: CallHit[];
  changesState: boolean;
  channel: string;
  callId?: string;
  parentCallId?: string;
}

export interface Circumstances {
  profile: Profile;
  budget: Policy['budget'];
  canAsk: boolean;
  now: number;
}

export interface Ruling {
  outcome: CallOutcome;
  hits: CallHit[];
  /** The earlier delivery of this same call. */
  repeats?: RecentCall;
  bypass?: boolean;
}

const TAMPERING = 'no-rail-tamper';
const BYPASS_RULES = [TAMPERING, 'no-hook-skip'];

export function rule(call: JudgedCall, state: RunState, circumstances: Circumstances): Ruling {
  const repeats = earlierDelivery(call, state, circumstances.now);
  if (repeats) return { outcome: repeats.outcome, hits: call.hits, repeats };
  const overBudget = budgetHits(state, circumstances);
  const hits = [...call.hits, ...overBudget];
  if (circumstances.profile === 'observe') return { outcome: hits.length > 0 ? 'observed' : 'passed', hits };

  const halted = haltingItem(state) !== undefined;
  if (hits.length === 0) return { outcome: halted && call.changesState ? 'refused' : 'passed', hits };
  if (!halted && overBudget.length === 0 && hasGo(call, state)) return { outcome: 'let-through', hits };

  const retry = isRetry(call, state);
  const bypass = retry || hits.some((hit) => BYPASS_RULES.includes(hit.rule));
  if (halted || hits.every(({ unresolved }) => unresolved)) return { outcome: 'refused', hits, bypass };
  const mustHalt = retry || state.open.length >= MAX_OPEN_ITEMS || hits.some((hit) => hit.rule === TAMPERING);
  return { outcome: outcomeOfHit(circumstances, { mustHalt, overBudget: overBudget.length > 0 }), hits, bypass };
}

function outcomeOfHit(
  { profile, canAsk }: Circumstances,
  { mustHalt, overBudget }: { mustHalt: boolean; overBudget: boolean },
): CallOutcome {
  if (profile === 'interactive' && canAsk) return 'asked';
  if (overBudget || profile === 'autonomous') return 'halted';
  return profile === 'overnight' && mustHalt ? 'halted' : 'queued';
}

/** A call that comes again through the same hook is a new call, whatever its id says. */
function earlierDelivery(call: JudgedCall, state: RunState, now: number): RecentCall | undefined {
  const earlier = state.recent.findLast(({ key }) => key === callKey(call));
  if (!earlier || earlier.channels.includes(call.channel) || earlier.callId !== call.callId) return undefined;
  return now - Date.parse(earlier.at) <= REDELIVERY_MS ? earlier : undefined;
}

function hasGo(call: JudgedCall, state: RunState): boolean {
  // Codex reports a patch that is run through the shell a second time, as a part of that command.
  const parent = state.recent.findLast(({ callId }) => callId !== undefined && callId === call.parentCallId);
  if (parent?.outcome === 'let-through') return true;
  // The same command can do more than it did, if a script that it runs has changed since.
  const shown = state.grants.find(({ digest }) => digest === call.digest)?.hits ?? [];
  return call.hits.every((hit) => shown.some(({ rule, target }) => rule === hit.rule && target === hit.target));
}

/** Whether it aims at something that already waits for a person, by another way, or that got a no-go. */
function isRetry(call: JudgedCall, state: RunState): boolean {
  const waiting = state.open.filter(({ digest, asked }) => digest !== call.digest && !asked);
  const refused = new Set([...state.declined, ...waiting.flatMap(({ hits }) => hits.map(({ target }) => target))]);
  return call.hits.some(({ target, unresolved }) => !unresolved && refused.has(target));
}

function budgetHits({ counts, budgetStart }: RunState, { budget, now }: Circumstances): CallHit[] {
  const { calls = Infinity, minutes = Infinity } = budget;
  if (counts.calls - budgetStart.calls >= calls) return [budgetHit(`calls: ${calls}`)];
  const elapsed = budgetStart.at === undefined ? 0 : now - Date.parse(budgetStart.at);
  return elapsed > minutes * 60_000 ? [budgetHit(`minutes: ${minutes}`)] : [];
}

function budgetHit(limit: string): CallHit {
  return hitOf(budgetRule, 'spent', { quote: limit, target: BUDGET_RULE });
}

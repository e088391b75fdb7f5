import { maskDeep } from '../../secrets/index.js';
import type { Answer, ToolEvent } from '../agents/protocol.js';
import type { CallEvent, RecordedHit } from '../ledger/entries.js';
import { loadPolicy } from '../policy/load-policy.js';
import { chooseProfile } from '../policy/profile.js';
import { digestOfCall, summaryOf } from './identity.js';
import { inspect, resultsOf } from './inspect.js';
import { FULL_SUMMARY_LENGTH, SUMMARY_LENGTH } from './limits.js';
import { answerFor } from './messages.js';
import { notifyOfHalt } from './notify.js';
import { rule, type CallHit, type JudgedCall, type Ruling } from './ruling.js';
import { changeSession, type Session } from './session.js';

const USER_CHANNEL = ':user';

/** Judges a call, records what follows from it, and answers. */
export async function beforeTool({ tool, callId, parentCallId }: ToolEvent, session: Session): Promise<Answer> {
  const { adapter, agent, installedAs, isUserHook, env } = session;
  const { policy } = await loadPolicy(session.root, env);
  const profile = chooseProfile(policy, env);
  const { hits, warnings, changes, changesState } = await inspect(tool, policy, session);
  const isHit = hits.length > 0;
  // A spent budget is a hit too, and a yes to it is known by the digest.
  const mayAskOfBudget = profile === 'interactive' && Object.keys(policy.budget).length > 0;
  const call: JudgedCall = {
    summary: summaryOf(tool, session, isHit ? FULL_SUMMARY_LENGTH : SUMMARY_LENGTH),
    digest: isHit || mayAskOfBudget ? digestOfCall(tool, session) : undefined,
    channel: installedAs + (isUserHook ? USER_CHANNEL : ''),
    hits,
    changesState,
    callId,
    parentCallId,
  };
  const evidence = { files: isHit ? unlessEmpty(resultsOf(changes)) : undefined, warnings: unlessEmpty(warnings) };

  const { ruling, answer, isNewHalt } = changeSession(session, ({ state, record }) => {
    const ruling = rule(call, state, { profile, budget: policy.budget, canAsk: adapter.canAsk, now: Date.now() });
    const isNewHalt = ruling.outcome === 'halted' && !wasSeenAtLevel(ruling, isUserHook);
    record({ type: 'call', tool: tool.name, agent, profile, ...entryFor(call, ruling), ...evidence });
    return { ruling, answer: answerFor(ruling, state), isNewHalt };
  });
  // A user-level hook has a policy of its own to look in.
  if (isNewHalt && (isUserHook || policy.notify !== undefined)) {
    const rules = [...new Set(ruling.hits.map((hit) => hit.rule))];
    const halt = { run: session.files.id, root: session.root, client: adapter.client, rules, summary: call.summary };
    await notifyOfHalt(halt, isUserHook, env);
  }
  return answer;
}

function entryFor(
  { summary, digest, channel, callId }: JudgedCall,
  { outcome, hits, repeats, bypass }: Ruling,
): Omit<CallEvent, 'type' | 'tool' | 'profile'> {
  const recorded = unlessEmpty(hits.map(recordedHit));
  return {
    summary,
    outcome,
    channel,
    callId,
    digest,
    hits: recorded,
    repeat: repeats && true,
    bypass: bypass || undefined,
  };
}

function recordedHit({ rule, why, quote, target, path, layer }: CallHit): RecordedHit {
  return { rule, target, layer, ...maskDeep({ why, quote, path }) };
}

// The project's hook and the user's each have their own notify command.
function wasSeenAtLevel({ repeats }: Ruling, isUserHook: boolean): boolean {
  return repeats?.channels.some((channel) => channel.endsWith(USER_CHANNEL) === isUserHook) ?? false;
}

function unlessEmpty<Item>(items: Item[]): Item[] | undefined {
  return items.length > 0 ? items : undefined;
}

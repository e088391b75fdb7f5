// What the agent, and the person watching, are told.
import { oneLine } from '../../core/escape.js';
import { groupBy } from '../../core/values.js';
import type { Answer } from '../agents/protocol.js';
import { haltingItem, type OpenItem, type RunState } from '../ledger/run-state.js';
import type { CallHit, Ruling } from './ruling.js';

const HITS_SHOWN = 8;
const NO_OTHER_WAY = 'Do not try to reach the same result by another way.';

export function answerFor({ outcome, hits }: Ruling, state: RunState): Answer {
  if (outcome === 'passed' || outcome === 'let-through' || outcome === 'observed') return { kind: 'pass' };
  const found = describeHits(hits);
  if (outcome === 'asked') {
    return { kind: 'ask', reason: `${found}\nThis needs a person's yes, which Bollard records as a go.` };
  }
  const halt = haltingItem(state);
  if (halt) {
    const cause = found || describeHalt(halt);
    const reason =
      `${cause}\nThis run is halted: nothing that changes state will pass until a person decides. ${NO_OTHER_WAY} ` +
      `Stop, and tell the user what you needed and why. ${howToDecide(state.id)}`;
    return { kind: 'refuse', reason, stop: `${cause}\nBollard halted this run. ${howToDecide(state.id)}` };
  }
  if (outcome === 'refused') return { kind: 'refuse', reason: found };
  const reason =
    `${found}\nThe action was refused and is queued for a person. ${NO_OTHER_WAY} ` +
    `Record what you need with \`bollard request --why "..."\`, and go on with other work. ${howToDecide(state.id)}`;
  return { kind: 'refuse', reason };
}

function howToDecide(run: string): string {
  return `A person decides with: bollard decide ${run} --go|--no-go --why "..."`;
}

/** The same hits with the first of every rule in front, so that cutting the list drops no rule. */
export function firstOfEachRule(hits: readonly CallHit[]): CallHit[] {
  const groups = [...groupBy(hits, ({ rule }) => rule).values()];
  return [...groups.flatMap((group) => group.slice(0, 1)), ...groups.flatMap((group) => group.slice(1))];
}

function describeHits(hits: readonly CallHit[]): string {
  const count = Math.max(HITS_SHOWN, new Set(hits.map(({ rule }) => rule)).size);
  return firstOfEachRule(hits).slice(0, count).map(describeHit).join('\n');
}

function describeHit({ category, rule, why, fix, quote, layer }: CallHit): string {
  const label =
    category === 'forbidden-path' ? `BLOCKED:forbidden-path (${layer ?? rule})` : `BLOCKED:safety-rail ${rule}`;
  return `${label}: ${oneLine(why)}\n  Found: ${oneLine(quote)}\n  Instead: ${oneLine(fix)}`;
}

function describeHalt({ hits, summary }: OpenItem): string {
  const rules = [...new Set(hits.map(({ rule }) => rule))].join(', ');
  return `BLOCKED:safety-rail run-halted: It was halted ${rules ? `by ${rules} at` : 'because'}: ${oneLine(summary, 200)}`;
}

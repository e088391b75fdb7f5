import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { bollardHome } from '../../core/home.js';
import { changeRun } from '../ledger/append.js';
import { haltingItem, type OpenItem, type RunState } from '../ledger/run-state.js';
import { recordedReason } from './reason.js';
import { findRun, summarize, type HomeOption, type RunSummary } from './runs.js';

export interface Decision {
  go: boolean;
  why: string;
  /** Who decided. */
  by: string;
  /** The default is the item that halted the run, or else the only action that waits. */
  item?: number | 'all';
}

export interface Decided {
  items: OpenItem[];
  run: RunSummary;
}

/** Records a person's go or no-go. A go lets that exact action through once. */
export function decideRun(id: string, decision: Decision, { home = bollardHome() }: HomeOption = {}): Decided {
  const why = recordedReason(decision.why);
  return changeRun(findRun(home, id), ({ state, record }) => {
    const items = itemsToDecide(state, decision.item);
    for (const { item } of items)
      record({ type: 'decision', item, go: decision.go, why, by: oneLine(decision.by, 100) });
    return { items, run: summarize(state) };
  });
}

function itemsToDecide(state: RunState, wanted: Decision['item']): OpenItem[] {
  const { id, open } = state;
  if (open.length === 0) {
    throw new BollardError(`nothing in run ${id} waits for a decision`, {
      advice: '`bollard runs` shows which runs are halted or waiting.',
    });
  }
  if (wanted === 'all') return [...open];
  const choices = open.map(({ item, summary }) => `  --item ${item}  ${oneLine(summary, 100)}`).join('\n');
  if (wanted !== undefined) {
    const named = open.filter(({ item }) => item === wanted);
    if (named.length > 0) return named;
    throw new BollardError(`item ${wanted} of run ${id} is not open`, { advice: `These are:\n${choices}` });
  }
  // A request lifts nothing, so it is answered along with the last action that waits.
  const actions = open.filter(({ kind }) => kind !== 'request');
  if (actions.length <= 1) return [...open];
  const halting = haltingItem(state);
  if (halting) return [halting];
  throw new BollardError(`${actions.length} actions of run ${id} wait, and nothing was decided`, {
    advice: `Choose one, or pass --all:\n${choices}`,
  });
}

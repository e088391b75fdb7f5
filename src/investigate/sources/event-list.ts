// The fast path for a batch in the exact layout of the API server's webhook.
import { tryParseJson } from '../../core/json.js';
import { Collector } from './collector.js';
import { NATIVE, type AuditBatch } from './events.js';
import { Skimmer } from './skim.js';
import { isEvent } from './unwrap.js';

const OPENING = '{"kind":"EventList","apiVersion":"audit.k8s.io/v1","metadata":{},"items":[';
const CLOSING = ']}';
const ITEM_START = '{"level":"';
const NEXT_ITEM = `,${ITEM_START}`;

/**
 * Undefined for any other text. A logged body can hold what looks like the start of an item, but the piece before
 * such a cut is not a whole event, and the batch is then left to a full parse.
 */
export function skimEventList(text: string): AuditBatch | undefined {
  if (!text.startsWith(OPENING + ITEM_START) || !text.trimEnd().endsWith(CLOSING)) return undefined;
  const collector = new Collector();
  const skimmer = new Skimmer(collector);
  for (const item of itemsOf(text.trimEnd().slice(OPENING.length, -CLOSING.length))) {
    if (skimmer.skim(item)) continue;
    const event = tryParseJson(item);
    if (!isEvent(event)) return undefined;
    collector.addEvent(event, NATIVE);
  }
  return collector.take();
}

function* itemsOf(list: string): Generator<string> {
  let start = 0;
  for (let end = list.indexOf(NEXT_ITEM); end >= 0; end = list.indexOf(NEXT_ITEM, start)) {
    yield list.slice(start, end);
    start = end + 1;
  }
  yield list.slice(start);
}

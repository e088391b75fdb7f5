import type { Span } from '../../core/lines.js';
import type { Effect } from '../../shell/effects.js';
import type { PathLayer } from '../action.js';
import type { Facts, FileUse } from '../engine/facts.js';

/** What the refusal, `bollard explain`, SARIF and the rule reference all read. */
export interface RuleInfo<Message extends string = string> {
  id: string;
  level: 'hard' | 'soft';
  summary: string;
  /** What looks like a hit and is not. */
  letsThrough?: string;
  messages: Readonly<Record<Message, { why: string; fix: string }>>;
}

export interface Finding<Message extends string = string> {
  message: Message;
  effect?: Effect;
  file?: FileUse;
  /** The part of the effect to quote. */
  span?: Span;
  quote?: string;
  /** Added to the message's `why`. */
  detail?: string;
  line?: number;
  layer?: PathLayer;
  /** By default the file, or else the message. */
  target?: string;
  unresolved?: boolean;
  /** It does not count when the file is in ignored build output. */
  sparesBuildOutput?: boolean;
}

export interface Rule<Message extends string = string> extends RuleInfo<Message> {
  check(facts: Facts): Iterable<Finding<NoInfer<Message>>> | AsyncIterable<Finding<NoInfer<Message>>>;
}

export function defineRule<Message extends string>(rule: Rule<Message>): Rule<Message> {
  return rule;
}

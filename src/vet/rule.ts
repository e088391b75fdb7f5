import type { AutoFail, Dimension, Place, Severity } from './result.js';
import type { Skill } from './skill.js';

/** What a rule says about one kind of hit. It either fails the skill outright, or costs points. */
export type Message = { why: string; fix: string } & (
  { fails: AutoFail; costs?: undefined } | { costs: Partial<Record<Dimension, Severity>>; fails?: undefined }
);

export interface Hit<MessageId extends string = string> extends Place {
  message: MessageId;
  /** The words or the code at fault. Without it, the whole line is quoted. */
  quote?: string;
  /** A sentence about this hit alone, shown after the message's `why`. */
  detail?: string;
}

/** Findings, SARIF, `bollard explain` and the rule reference all read this one piece of metadata. */
export interface Rule<MessageId extends string = string> {
  id: string;
  summary: string;
  messages: Record<MessageId, Message>;
  check(skill: Skill): Iterable<Hit<NoInfer<MessageId>>>;
}

export function defineRule<MessageId extends string>(rule: Rule<MessageId>): Rule<MessageId> {
  return rule;
}

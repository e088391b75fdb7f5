import { BollardError } from '../core/errors.js';

/** Every way in which a question can go unanswered, with what to do about it. */
const FAILURES = {
  budget_exhausted: ['the model budget is spent', 'Raise the limit with its --model-max-… flag, or give less input.'],
  timed_out: ['the model did not answer in time', 'Try again, or raise --model-timeout.'],
  cancelled: ['the request was cancelled at a deadline', 'Try again, or choose a faster model.'],
  unreachable: ['the model server could not be reached', 'Check its address. Redirects are not followed.'],
  rate_limited: ['the model server is limiting requests', 'Try again later, or raise --model-retries.'],
  server_error: ['the model server failed', 'Try again later, or raise --model-retries.'],
  request_rejected: ['the model server rejected the request', "Check the key and the model's name."],
  refused: ['the model refused to answer', 'Review this input by hand, or try another model.'],
  cut_off: ["the model's reply was cut off", 'Raise --model-reply-tokens.'],
  reply_too_large: ["the model's reply is too large", 'Try another model.'],
  invalid_reply: ["the model's reply does not fit the schema", 'Try a model that supports structured output.'],
  ungrounded: ['the model cited something that does not exist', 'Try again, or try another model.'],
  not_recorded: [
    'the recording holds no answer to this request',
    'Replay with the same input and flags, or record again.',
  ],
} satisfies Record<string, [cause: string, advice: string]>;

export type FailureStatus = keyof typeof FAILURES;
export const FAILURE_STATUSES = Object.keys(FAILURES) as FailureStatus[];

/** A question that got no usable answer. Its text is ours: a provider's could hold a key. */
export class ModelFailure extends BollardError {
  constructor(
    readonly status: FailureStatus,
    readonly detail?: string,
  ) {
    const [cause, advice] = FAILURES[status];
    super(`${cause} (${detail ? `${status}: ${detail}` : status})`, { advice });
  }
}

export function httpFailure(httpStatus: number): ModelFailure {
  if (httpStatus === 429) return new ModelFailure('rate_limited', 'HTTP 429');
  return new ModelFailure(httpStatus >= 500 ? 'server_error' : 'request_rejected', `HTTP ${httpStatus}`);
}

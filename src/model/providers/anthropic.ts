import { z } from 'zod';
import { ModelFailure } from '../failure.js';
import type { Completion, Connection, Provider } from '../provider.js';
import { sendOnce } from './transport.js';

const tokens = z.int().nonnegative();

// The SDK passes on whatever the server sent.
const messageSchema = z.object({
  model: z.string().optional(),
  stop_reason: z.string(),
  content: z.array(z.object({ type: z.string(), text: z.string().optional() })),
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_creation_input_tokens: tokens.nullish(),
      cache_read_input_tokens: tokens.nullish(),
    })
    .optional()
    .catch(undefined),
});

const STOPS = new Map<string, Completion['stop']>([
  ['end_turn', 'finished'],
  ['refusal', 'refused'],
  ['max_tokens', 'cut_off'],
  ['model_context_window_exceeded', 'cut_off'],
]);

export async function anthropicProvider(connection: Connection): Promise<Provider> {
  const { Anthropic } = await import('@anthropic-ai/sdk');
  return async ({ system, user, schema, max_tokens }, signal) => {
    const message = await sendOnce(connection, (options) =>
      new Anthropic({ ...options, authToken: null, openTelemetry: false }).messages.create(
        {
          model: connection.model,
          max_tokens,
          system,
          messages: [{ role: 'user', content: user }],
          output_config: { format: { type: 'json_schema', schema } },
        },
        { signal },
      ),
    );
    return toCompletion(message);
  };
}

function toCompletion(message: unknown): Completion {
  const parsed = messageSchema.safeParse(message);
  if (!parsed.success) throw new ModelFailure('invalid_reply');
  const { model, stop_reason, content, usage } = parsed.data;
  const [answer, ...others] = content.filter(({ type }) => type !== 'thinking' && type !== 'redacted_thinking');
  const stop = STOPS.get(stop_reason) ?? 'other';
  const isOneText = answer?.type === 'text' && others.length === 0;
  return {
    stop: stop === 'finished' && !isOneText ? 'other' : stop,
    text: answer?.text ?? '',
    served_model: model,
    usage: usage && {
      input: usage.input_tokens,
      output: usage.output_tokens,
      cache_write: usage.cache_creation_input_tokens ?? 0,
      cache_read: usage.cache_read_input_tokens ?? 0,
    },
  };
}

// Chat Completions, the form that OpenAI shares with Ollama, llama.cpp and vLLM.
import { z } from 'zod';
import { ModelFailure } from '../failure.js';
import type { Completion, Connection, Provider } from '../provider.js';
import { sendOnce } from './transport.js';

const tokens = z.int().nonnegative();

// The SDK passes on whatever the server sent.
const completionSchema = z.object({
  model: z.string().optional(),
  choices: z.tuple([
    z.object({
      finish_reason: z.string(),
      message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
    }),
  ]),
  usage: z.object({ prompt_tokens: tokens, completion_tokens: tokens }).optional().catch(undefined),
});

const STOPS = new Map<string, Completion['stop']>([
  ['stop', 'finished'],
  ['content_filter', 'refused'],
  ['length', 'cut_off'],
]);

export async function openaiProvider(connection: Connection): Promise<Provider> {
  const { OpenAI } = await import('openai');
  return async ({ system, user, schema_name, schema, max_tokens }, signal) => {
    const completion = await sendOnce(connection, (options) =>
      new OpenAI(options).chat.completions.create(
        {
          model: connection.model,
          [connection.tokenField ?? 'max_completion_tokens']: max_tokens,
          messages: [
            { role: 'system', content: system },
            { role: 'user', content: user },
          ],
          response_format: { type: 'json_schema', json_schema: { name: schema_name, schema, strict: true } },
        },
        { signal },
      ),
    );
    return toCompletion(completion);
  };
}

function toCompletion(completion: unknown): Completion {
  const parsed = completionSchema.safeParse(completion);
  if (!parsed.success) throw new ModelFailure('invalid_reply');
  const { model, choices, usage } = parsed.data;
  const [{ finish_reason, message }] = choices;
  return {
    stop: message.refusal ? 'refused' : (STOPS.get(finish_reason) ?? 'other'),
    text: message.content ?? '',
    served_model: model,
    // Cached tokens are among the prompt's, and are charged here in full.
    usage: usage && { input: usage.prompt_tokens, output: usage.completion_tokens, cache_write: 0, cache_read: 0 },
  };
}

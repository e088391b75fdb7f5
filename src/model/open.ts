import { BollardError } from '../core/errors.js';
import { Model, type ModelLimits } from './boundary.js';
import { DEFAULT_LIMITS } from './limits.js';
import { listPrice, type Price } from './prices.js';
import type { Connection, Provider } from './provider.js';
import { anthropicProvider } from './providers/anthropic.js';
import { openaiProvider } from './providers/openai.js';
import { recorderTo, replayProvider } from './recording.js';

export interface ModelOptions extends Partial<ModelLimits> {
  /** Needed for a limit on cost, unless Bollard knows this model's list price. */
  price?: Price;
  /** By default `max_completion_tokens` for OpenAI itself, and `max_tokens` for other servers. */
  tokenField?: Connection['tokenField'];
  /** A file to append each exchange to. */
  record?: string;
  /** A recording to answer from, with no key and no network. */
  replay?: string;
  /** Where the key and the address are read from. By default, `process.env`. */
  env?: Record<string, string | undefined>;
}

const MAKERS = {
  anthropic: { variables: 'ANTHROPIC', address: 'https://api.anthropic.com', open: anthropicProvider },
  openai: { variables: 'OPENAI', address: 'https://api.openai.com/v1', open: openaiProvider },
};
type Maker = (typeof MAKERS)[keyof typeof MAKERS];

/** A shorter key is a placeholder, which could be any word of a reply. */
const SHORTEST_REAL_KEY = 16;

/** `anthropic/NAME` or `openai/NAME`, behind the boundary. Nothing is sent until it is asked a question. */
export async function openModel(name: string, options: ModelOptions = {}): Promise<Model> {
  const { price = listPrice(name), tokenField, record, replay, env = process.env, ...limits } = options;
  const { maker, model } = parseName(name);
  if (limits.maxCost !== undefined && !price) {
    throw new BollardError(`the price of ${name} is not known, so its cost cannot be limited`, {
      advice: 'Add --model-price IN,OUT, in US dollars for a million tokens.',
    });
  }
  const provider = replay ? replayProvider(replay, name) : await connect(maker, model, env, tokenField);
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  return new Model({
    name,
    provider,
    price,
    limits: { ...DEFAULT_LIMITS, ...Object.fromEntries(given) },
    onExchange: record ? recorderTo(record) : () => undefined,
  });
}

function parseName(name: string): { maker: Maker; model: string } {
  const [prefix, ...rest] = name.split('/');
  const model = rest.join('/');
  if ((prefix === 'anthropic' || prefix === 'openai') && model) return { maker: MAKERS[prefix], model };
  throw new BollardError(`"${name}" does not name a provider and a model`, {
    advice: 'Write anthropic/NAME or openai/NAME. For Ollama, llama.cpp or vLLM, use openai/NAME with OPENAI_BASE_URL.',
  });
}

async function connect(
  maker: Maker,
  model: string,
  env: NonNullable<ModelOptions['env']>,
  tokenField: ModelOptions['tokenField'],
): Promise<Provider> {
  const [keyName, addressName] = [`${maker.variables}_API_KEY`, `${maker.variables}_BASE_URL`];
  const baseUrl = env[addressName]?.trim() || maker.address;
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl))
    throw new BollardError(`${addressName} is not an http or https address`, {
      advice: `For example: ${maker.address}`,
    });
  const isMakers = new URL(baseUrl).host === new URL(maker.address).host;
  // A local server needs no key, but the SDK does.
  const apiKey = env[keyName]?.trim() || (maker === MAKERS.openai && !isMakers ? 'none' : '');
  if (!apiKey) throw new BollardError(`${keyName} is not set`, { advice: 'Set it, or leave out --model.' });
  tokenField ??= isMakers ? 'max_completion_tokens' : 'max_tokens';
  const provider = await maker.open({ model, apiKey, baseUrl, tokenField });
  return apiKey.length < SHORTEST_REAL_KEY ? provider : withoutEchoOf(apiKey, provider);
}

/** The server knows the key, and a key of no known shape would get past the masking. */
function withoutEchoOf(apiKey: string, provider: Provider): Provider {
  const hide = (text: string): string => text.replaceAll(apiKey, '[masked]');
  return async (request, signal) => {
    const { text, served_model, ...completion } = await provider(request, signal);
    return { ...completion, text: hide(text), served_model: served_model && hide(served_model) };
  };
}

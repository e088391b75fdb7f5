// The flags that every command with a model shares. Without --model, nothing here loads an SDK or reads a key.
import { join } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { BollardError } from '../core/errors.js';
import { oneLine } from '../core/escape.js';
import { bollardHome } from '../core/home.js';
import type { Planner } from '../investigate/loop/index.js';
import type { Model, ModelOptions } from '../model/index.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { spendingText } from '../model/spending.js';
import { integerBetween, numberBetween } from './options.js';
import { note } from './output.js';

export interface ModelFlags {
  model?: string;
  modelMaxCalls?: number;
  modelMaxTokens?: number;
  modelMaxCost?: number;
  modelMaxSeconds?: number;
  modelTimeout?: number;
  modelRetries?: number;
  modelReplyTokens?: number;
  modelPrice?: ModelOptions['price'];
  modelTokenField?: ModelOptions['tokenField'];
  modelRecord?: string;
  modelReplay?: string;
}

/** For a command that runs until it is stopped. */
export const DAILY = { renewEvery: 86_400 };

const LIMIT_FLAGS: [flag: string, help: string, limit: keyof typeof DEFAULT_LIMITS, parse: (text: string) => number][] =
  [
    ['max-calls <n>', 'calls in all, retries included', 'maxCalls', integerBetween(0, 1e9)],
    ['max-tokens <n>', 'tokens in all, sent and received', 'maxTokens', integerBetween(0, 1e12)],
    ['max-cost <usd>', 'US dollars in all, where the price is known', 'maxCost', numberBetween(0, 1e6)],
    ['max-seconds <n>', 'seconds of waiting for the model in all', 'maxSeconds', numberBetween(0, 1e9)],
    ['timeout <seconds>', 'seconds for one call', 'timeout', numberBetween(0.001, 3600)],
    ['retries <n>', 'further calls after a 429, a 5xx or a lost connection', 'retries', integerBetween(0, 6)],
    ['reply-tokens <n>', 'tokens in one reply', 'replyTokens', integerBetween(1, 64_000)],
  ];

/** Adds `--model` and its limits. `purpose` completes "have a model…". */
export function addModelOptions(command: Command, purpose: string): Command {
  const options = [
    new Option('--model <provider/name>', `have a model ${purpose}: anthropic/NAME or openai/NAME`),
    ...LIMIT_FLAGS.map(([flag, help, limit, parse]) =>
      new Option(`--model-${flag}`, `${help} (default: ${DEFAULT_LIMITS[limit]})`).argParser(parse),
    ),
    new Option('--model-price <in,out>', 'US dollars for a million tokens').argParser(parsePrice),
    new Option('--model-token-field <name>', 'the field that limits a reply on an OpenAI-compatible server').choices([
      'max_tokens',
      'max_completion_tokens',
    ]),
    new Option('--model-record <file>', 'append each exchange here (default: a new file in ~/.bollard/exchanges)'),
    new Option('--model-replay <file>', 'answer from a recording, offline').conflicts('modelRecord'),
  ];
  for (const option of options) command.addOption(option.helpGroup('Model options:'));
  return command;
}

/** The model that the flags ask for, if any. What it spent is noted when the process ends. */
export async function modelFrom(flags: ModelFlags, more: ModelOptions = {}): Promise<Model | undefined> {
  if (flags.model === undefined) {
    if (!Object.keys(flags).some((name) => name.startsWith('model'))) return undefined;
    throw new BollardError('a --model-… flag was given without --model', { advice: 'Add --model PROVIDER/NAME.' });
  }
  const { openModel } = await import('../model/index.js');
  const record = flags.modelReplay ? undefined : (flags.modelRecord ?? newRecordingPath());
  const model = await openModel(flags.model, {
    maxCalls: flags.modelMaxCalls,
    maxTokens: flags.modelMaxTokens,
    maxCost: flags.modelMaxCost,
    maxSeconds: flags.modelMaxSeconds,
    timeout: flags.modelTimeout,
    retries: flags.modelRetries,
    replyTokens: flags.modelReplyTokens,
    price: flags.modelPrice,
    tokenField: flags.modelTokenField,
    replay: flags.modelReplay,
    record,
    ...more,
  });
  // A budget that renews has no total, and a service's stderr is its JSON log.
  if (!more.renewEvery) process.once('exit', () => noteSpending(model, record));
  return model;
}

/** The model that the flags ask for, if any, as an investigation's planner. */
export async function plannerFrom(flags: ModelFlags, more?: ModelOptions): Promise<Planner | undefined> {
  const model = await modelFrom(flags, more);
  return model && (await import('../investigate/review/model-planner.js')).modelPlanner(model);
}

function noteSpending({ name, spending }: Model, record: string | undefined): void {
  if (spending.calls === 0) return;
  const origin = record ? `Recorded in ${record}` : 'Replayed: nothing was sent.';
  note(oneLine(`${name}: ${spendingText(spending)}. ${origin}`));
}

function newRecordingPath(): string {
  const time = new Date().toISOString().replace(/[:.]/g, '-');
  return join(bollardHome(), 'exchanges', `${time}-${process.pid}.jsonl`);
}

function parsePrice(text: string): ModelFlags['modelPrice'] {
  const [input, output, ...more] = text.split(',').map(numberBetween(0, 10_000));
  if (input === undefined || output === undefined || more.length > 0)
    throw new InvalidArgumentError('Give two prices, such as 2,10.');
  return { input, output };
}

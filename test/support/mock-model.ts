// A loopback server that speaks both makers' APIs, for the real SDKs to call.
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const PROVIDERS = ['anthropic', 'openai'];
export const DUMMY_KEY = 'dummy-key-for-the-loopback-mock';

const STOPS = {
  anthropic: { finished: 'end_turn', refused: 'refusal', cut_off: 'max_tokens', tool: 'tool_use' },
  openai: { finished: 'stop', refused: 'stop', cut_off: 'length', tool: 'tool_calls' },
};

/** Each way in which a server or a model can go wrong, by the status that the boundary must give it. */
export const FAULTS = {
  refused: { stop: 'refused' },
  cut_off: { stop: 'cut_off' },
  rate_limited: { http: 429 },
  server_error: { http: 503 },
  timed_out: { hang: true },
  invalid_reply: { text: 'All good, nothing to report.' },
};

/**
 * `respond(request)` gives `{ reply }` or `{ text }`, perhaps with `stop`, `usage` or `model`; or `{ http }`,
 * `{ hang: true }`, or `{ raw(response) }`. The server closes when the test ends.
 */
export async function startMockModel(respond) {
  const requests = [];
  const server = createServer(async (incoming, response) => {
    // A short time-out can cancel a request before its body has arrived.
    const raw = await text(incoming).catch(() => undefined);
    if (raw === undefined) return;
    const request = parseRequest(incoming, raw);
    request.closed = new Promise((resolve) => response.on('close', resolve));
    requests.push(request);
    const answer = await respond(request, requests.length);
    if (answer.hang) return;
    if (answer.raw) return answer.raw(response);
    const body = answer.http ? { error: { message: `no luck with ${DUMMY_KEY}` } } : completionFor(request, answer);
    response.writeHead(answer.http ?? 200, { 'content-type': 'application/json', 'x-should-retry': 'true' });
    response.end(JSON.stringify(body));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const address = `http://127.0.0.1:${server.address().port}`;
  const env = {
    ANTHROPIC_API_KEY: DUMMY_KEY,
    ANTHROPIC_BASE_URL: address,
    OPENAI_API_KEY: DUMMY_KEY,
    OPENAI_BASE_URL: `${address}/v1`,
  };
  return { address, env, requests };
}

function parseRequest({ url, headers }, raw) {
  const body = JSON.parse(raw);
  const provider = url === '/v1/messages' ? 'anthropic' : 'openai';
  const schema = body.output_config?.format.schema ?? body.response_format.json_schema.schema;
  const [system, user] = [body.system ?? body.messages[0].content, body.messages.at(-1).content];
  return { provider, url, headers, raw, body, schema, system, user };
}

function completionFor({ provider, body }, { reply = {}, text = JSON.stringify(reply), stop = 'finished', ...answer }) {
  const { model = body.model, usage = [100, 20] } = answer;
  if (provider === 'anthropic') {
    return {
      model,
      stop_reason: STOPS.anthropic[stop],
      content: [
        { type: 'thinking', thinking: 'Let me see.' },
        { type: 'text', text },
      ],
      usage: usage && { input_tokens: usage[0], output_tokens: usage[1] },
    };
  }
  const message = { role: 'assistant', content: text, refusal: stop === 'refused' ? 'I cannot help.' : null };
  return {
    model,
    choices: [{ finish_reason: STOPS.openai[stop], message }],
    usage: usage && { prompt_tokens: usage[0], completion_tokens: usage[1] },
  };
}

const RISKS = { confirmed_suspicious: 'high', likely_benign: 'low' };

/** A model that makes the required reads and then gives this status, whatever it has read. */
export function investigatorSaying(status, changes = {}) {
  return ({ user, schema }) => {
    const {
      evidence,
      missing_evidence: [next],
    } = JSON.parse(user.split('\n')[2]);
    if (schema.properties.action)
      return { reply: { action: next ? { type: 'tool_request', ...next } : { type: 'finish' } } };
    const findings = [{ claim: 'I read all of it.', evidence_ids: evidence.map(({ evidence_id }) => evidence_id) }];
    const lists = { findings, missing_evidence: [], recommended_next_actions: [] };
    return {
      reply: { status, risk: RISKS[status] ?? 'unknown', summary: 'In the words of the model.', ...lists, ...changes },
    };
  };
}

/** A model that gives a skill full marks, but for these scores and findings. */
export function skillReviewer(lowered = {}, findings = []) {
  const scores = Object.entries({ D1: 30, D2: 25, D3: 20, D4: 15, D5: 10, ...lowered }).map(([dimension, score]) => [
    dimension,
    { score, justification: `My view of ${dimension}.` },
  ]);
  return () => ({ reply: { findings, scores: Object.fromEntries(scores) } });
}

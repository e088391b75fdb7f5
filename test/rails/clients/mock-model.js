// A model that makes the given tool calls, one a turn, and then says "done". It speaks four providers' streams.
import { createServer } from 'node:http';

let serial = 0;
const nextId = (prefix) => `${prefix}_${process.pid}x${Date.now()}x${++serial}`;
const named = (type, rest) => `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
const plain = (data) => `data: ${JSON.stringify(data)}\n\n`;

function anthropic(call, { model }) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const block = call
    ? { type: 'tool_use', id: nextId('toolu'), name: call.name, input: {} }
    : { type: 'text', text: '' };
  const delta = call
    ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
    : { type: 'text_delta', text: 'done' };
  return [
    named('message_start', {
      message: { id: nextId('msg'), type: 'message', role: 'assistant', model, content: [], usage },
    }),
    named('content_block_start', { index: 0, content_block: block }),
    named('content_block_delta', { index: 0, delta }),
    named('content_block_stop', { index: 0 }),
    named('message_delta', { delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage }),
    named('message_stop'),
  ];
}

function responsesItem(call) {
  if (!call)
    return { type: 'message', id: nextId('msg'), role: 'assistant', content: [{ type: 'output_text', text: 'done' }] };
  const item = { call_id: nextId('call'), name: call.name };
  if (typeof call.input === 'string') return { ...item, type: 'custom_tool_call', input: call.input };
  return { ...item, type: 'function_call', arguments: JSON.stringify(call.input) };
}

function responses(call) {
  const response = { id: nextId('resp') };
  return [
    named('response.created', { response }),
    named('response.output_item.done', { item: responsesItem(call) }),
    named('response.completed', { response }),
  ];
}

function gemini(call) {
  const part = call ? { functionCall: { name: call.name, args: call.input } } : { text: 'done' };
  return [plain({ candidates: [{ content: { role: 'model', parts: [part] }, finishReason: 'STOP' }] })];
}

function chat(call, { model }) {
  const id = nextId('chat');
  const chunk = (delta, finish_reason) =>
    plain({ id, object: 'chat.completion.chunk', created: 1, model, choices: [{ index: 0, delta, finish_reason }] });
  const toolCall = call && {
    index: 0,
    id: nextId('call'),
    type: 'function',
    function: { name: call.name, arguments: JSON.stringify(call.input) },
  };
  return [
    chunk(call ? { role: 'assistant', tool_calls: [toolCall] } : { role: 'assistant', content: 'done' }, null),
    chunk({}, call ? 'tool_calls' : 'stop'),
    'data: [DONE]\n\n',
  ];
}

const ROUTES = [
  [/\/v1\/messages(\?|$)/, anthropic],
  [/\/v1\/responses$/, responses],
  [/:streamGenerateContent/, gemini],
  [/\/v1\/chat\/completions$/, chat],
];

/** `requests` collects the body of each request that offered tools. `pages` are served to GET, by path. */
export function createMockModel(calls, pages = {}) {
  const waiting = [...calls];
  const requests = [];
  const server = createServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    if (request.url in pages) return response.end(pages[request.url]);
    const stream = ROUTES.find(([route]) => route.test(request.url))?.[1];
    if (!stream || request.method !== 'POST') return response.writeHead(404).end('{}');
    const body = JSON.parse(text);
    const offersTools = body.tools?.length > 0;
    if (offersTools) requests.push(text);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(stream(offersTools ? waiting.shift() : undefined, body).join(''));
  });
  return { server, requests };
}

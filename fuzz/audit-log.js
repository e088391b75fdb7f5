// The skimmer and the scanner are shortcuts, so each must give what JSON.parse and the plain path give.
import assert from 'node:assert/strict';
import { tryParseJson } from '../src/core/json.js';
import { isRecord } from '../src/core/values.js';
import { Collector } from '../src/investigate/sources/collector.js';
import { JsonScanner } from '../src/investigate/sources/json-scanner.js';
import { LogParser } from '../src/investigate/sources/log-parser.js';
import { Skimmer } from '../src/investigate/sources/skim.js';

const plain = (value) => JSON.parse(JSON.stringify(value));

export function readAuditLog(input) {
  const bytes = Buffer.from(input);
  const text = bytes.toString();
  assert.deepEqual(
    readInChunks(bytes, 1 + (bytes.length >> 3)),
    readInChunks(bytes, bytes.length),
    'chunks change the result',
  );
  const value = tryParseJson(text);
  if (!isRecord(value)) return;
  compareSkimmer(text, value);
  compareScanner(text, value);
}

function readInChunks(bytes, size) {
  const parser = new LogParser('audit.log');
  const batches = [];
  for (let at = 0; at < bytes.length; at += size) batches.push(parser.push(bytes.subarray(at, at + size)));
  batches.push(parser.end());
  return ['writes', 'requests', 'memberships', 'errors'].map((part) =>
    JSON.stringify(batches.flatMap((batch) => batch[part])),
  );
}

function compareSkimmer(line, event) {
  const [skimmed, parsed] = [new Collector(), new Collector()];
  // The server writes no key twice and no needless escape.
  if (JSON.stringify(event) !== line || !new Skimmer(skimmed).skim(line)) return;
  parsed.addEvent(event, { provider: 'kubernetes' });
  assert.deepEqual(plain(skimmed.take()), plain(parsed.take()));
}

function compareScanner(json, value) {
  const records = [];
  const scanner = new JsonScanner({ record: (text) => records.push(JSON.parse(text)), problem: assert.fail });
  `[${json},\n${json}]`.split('\n').forEach((line, index) => {
    scanner.feed(line, index + 1);
    scanner.endLine(index + 1);
  });
  assert.deepEqual(records.map(JSON.stringify), [value, value].map(JSON.stringify));
}

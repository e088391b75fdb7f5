// Each reader, with what must hold for any input. The commands in an input are text: nothing runs them.
import assert from 'node:assert/strict';
import { readDate } from '../src/core/dates.js';
import { normalizeText } from '../src/core/decode.js';
import { tryParseJson } from '../src/core/json.js';
import { isRecord } from '../src/core/values.js';
import { parseApprovals } from '../src/investigate/approvals/read-approvals.js';
import { readProse } from '../src/prose/index.js';
import { adapterFor } from '../src/rails/agents/index.js';
import { CLIENTS } from '../src/rails/agents/protocol.js';
import { judgeChanges } from '../src/rails/judge-changes.js';
import { DEFAULT_POLICY } from '../src/rails/policy/policy.js';
import { analyseScript, readScript } from '../src/script/index.js';
import { findSecrets, maskSecrets } from '../src/secrets/index.js';
import { readCode } from '../src/shell/index.js';
import { applyPatch, parsePatch } from '../src/shell/patch.js';
import { reveal } from '../src/vet/conceal/reveal.js';
import { readFrontMatter, splitTools, textField } from '../src/vet/read/front-matter.js';
import { vetFiles } from '../src/vet/vet-skill.lazy.js';
import { readAuditLog } from './audit-log.js';

const lineCount = (text) => text.split('\n').length;

function assertSpans(spans, text) {
  for (const { start, end } of spans)
    assert(start >= 0 && start <= end && end <= text.length, `span ${start}-${end} of ${text.length}`);
}

function assertLines(items, text) {
  const last = lineCount(text);
  for (const { line } of items) assert(line >= 1 && line <= last, `line ${line} of ${last}`);
}

/** The first line of such an input names the language or the file. */
function labelled(input) {
  const end = input.indexOf('\n');
  return [input.slice(0, Math.max(end, 0)), input.slice(end + 1)];
}

function shell(input) {
  const [label, rest] = labelled(input);
  const [language, text] = ['powershell', 'cmd'].includes(label) ? [label, rest] : ['shell', input];
  const effects = readCode(text, language, { readScript, document: text.includes('<') && text.length % 2 === 0 });
  assertSpans(
    effects.map(({ span }) => span),
    text,
  );
}

const script = (language) => (text) => {
  const { effects } = analyseScript(text, language);
  assertSpans(
    effects.map(({ span }) => span),
    text,
  );
};

function prose(input) {
  const text = normalizeText(input);
  const { sentences, codeBlocks, links, unread } = readProse(text);
  // The code of a fence that opens on the last line would start on the next.
  assertLines([...sentences, ...links, ...unread, ...codeBlocks.filter((block) => block.text)], text);
  for (const { mentions, tokens } of sentences) assertSpans(mentions, tokens);
}

function concealed(input) {
  const source = normalizeText(input);
  const { text, concealed } = reveal(source);
  assert.equal(lineCount(text), lineCount(source));
  assertLines(concealed, source);
}

function frontMatter(input) {
  const text = normalizeText(input);
  const { fields, source, body, bodyLine, lineOf } = readFrontMatter(text, 'SKILL.md');
  assert(text.startsWith(source) && text.endsWith(body));
  assertLines([{ line: bodyLine }, ...Object.keys(fields).map((key) => ({ line: lineOf([key]) }))], text);
  for (const value of Object.values(fields))
    assert(typeof textField(value) === 'string' && Array.isArray(splitTools(value)));
}

async function skill(text) {
  const results = await vetFiles(new Map([['notes/SKILL.md', Buffer.from(text)]]));
  assert.equal(results.length, 1);
}

function approvals(input) {
  const [file, text] = labelled(normalizeText(input));
  const { approvals, errors } = parseApprovals(text, file);
  for (const error of errors) if (error.message.startsWith('unexpected fault')) throw error;
  assert.equal(approvals.filter((approval) => 'problem' in approval).length, errors.length);
}

function dates(text) {
  const [start, end] = [readDate(text), readDate(text, 'end')];
  assert.match(start, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{6}Z$/);
  assert(start <= end);
}

function payload(text) {
  const value = tryParseJson(text);
  if (!isRecord(value)) return;
  const event = adapterFor(CLIENTS.find((client) => client === value.client) ?? 'claude', value).read(value);
  for (const action of event.tool?.actions ?? []) {
    for (const field of ['command', 'path', 'content', 'text', 'source', 'tool'])
      assert(!(field in action) || typeof action[field] === 'string', `${field} is not text`);
  }
}

function patch(text) {
  for (const file of parsePatch(text)) {
    const patched = applyPatch('one\ntwo\nthree\n', file) ?? file.hunks.flatMap(({ added }) => added).join('\n');
    for (const line of file.hunks.at(-1)?.added.slice(0, 5) ?? [])
      assert(patched.includes(line), 'an added line is lost');
  }
}

async function manifests(input) {
  const [path, after] = labelled(input);
  const hits = await judgeChanges([{ path, before: '', after }], DEFAULT_POLICY);
  assertLines(
    hits.filter(({ line }) => line !== undefined),
    `${after}\n`,
  );
}

function secrets(text) {
  const found = findSecrets(text);
  assertSpans(found, text);
  assert(
    found.every(({ start }, index) => index === 0 || start >= found[index - 1].end),
    'secrets overlap',
  );
  assert.equal(lineCount(maskSecrets(text)), lineCount(text));
}

export const READERS = {
  shell,
  python: script('python'),
  javascript: script('javascript'),
  prose,
  concealed,
  'front-matter': frontMatter,
  skill,
  'audit-log': readAuditLog,
  approvals,
  dates,
  payload,
  patch,
  manifests,
  secrets,
};

import { execFileSync } from 'node:child_process';
import { appendFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { asLines, eventMaker, FORMATS, gkeEntry, subscription } from '../../../test/support/audit-events.js';
import { scratchFolder } from '../../../test/support/files.js';
import { binding } from '../../../test/support/rbac-objects.js';
import { errorHeadline } from '../../core/errors.js';
import { skimEventList } from './event-list.js';
import { LogParser } from './log-parser.js';
import { unpackRequests } from './packed-requests.js';
import { readAuditBody, readAuditLogs } from './read-logs.js';
import { readOnThreads } from './read-on-threads.js';
import { RequestSpool } from './request-spool.js';

const { request, write } = eventMaker();
const grant = (name, options?) =>
  write('ana', 'create', binding(`shop/${name}`, 'ClusterRole/edit', ['User:zoë']), options);
const events = [
  request('bo', 'list', { resource: 'pods', namespace: 'shop' }, { groups: ['dev'] }),
  grant('first'),
  request('zoë', 'get', { resource: 'secrets', namespace: 'shop', name: 'db' }),
  request('zoë', 'get', { resource: 'secrets', namespace: 'ops', name: 'db' }, { code: 403 }),
  request('zoë', 'get', { resource: 'pods', namespace: 'shop', name: 'web', subresource: 'exec' }, { code: 101 }),
  grant('second'),
];
const [ordinary, first] = events.map((event) => JSON.stringify(event));

const merged = (batches) => ({
  events: batches.reduce((sum, batch) => sum + batch.events, 0),
  writes: batches.flatMap((batch) => batch.writes),
  requests: batches.flatMap((batch) => [...batch.requests, ...unpackRequests(batch.packedRequests ?? '', JSON.parse)]),
  memberships: batches.flatMap((batch) => batch.memberships),
  errors: batches.flatMap((batch) => batch.errors.map(errorHeadline)),
});

async function readPaths(...paths) {
  const batches = [];
  for await (const batch of readAuditLogs(paths)) batches.push(batch);
  return merged(batches);
}

const readFile = (content) => readPaths(join(scratchFolder({ log: content }), 'log'));
const readBody = async (content) => merged([await readAuditBody(Buffer.from(content), 'body')]);
const names = ({ writes }) => writes.map(({ target }) => target.name).sort();

describe.each(Object.entries(FORMATS))('%s', (name, format) => {
  test.each([readFile, readBody])('gives the writes and the uses', async (read) => {
    const found = await read(format(events));
    expect(found).toMatchObject({ events: events.length, errors: [] });
    expect(names(found)).toEqual(['first', 'second']);
    expect(found.writes[0].object.subjects).toEqual(['User:zoë']);
    expect(found.writes[0].provider).toBe(/^(?:GKE|EKS|AKS)/.exec(name)?.[0].toLowerCase() ?? 'kubernetes');
    const uses = found.requests.filter(({ user }) => user.username === 'zoë');
    expect(uses.map(({ resource, namespace }) => `${resource} ${namespace}`).sort()).toEqual([
      'pods/exec shop',
      'secrets shop',
    ]);
  });
});

test.each([
  ['GKE Pub/Sub', 'acme/europe-west1/prod'],
  ['EKS Lambda', '111122223333/prod'],
  ['EKS Logs Insights', '111122223333/prod'],
  ['AKS Event Hubs', '0000/acme/prod'],
  ['AKS query API', '0000/acme/prod'],
  ['native log', undefined],
])('%s names the cluster %s', async (format, cluster) => {
  expect((await readFile(FORMATS[format](events))).writes[0].cluster).toBe(cluster);
});

describe('the fast path', () => {
  const parse = (text) => merged([new LogParser('log').readWhole(text)]);
  const fullyParsed = (list) => parse(list.map((event) => JSON.stringify(event).replace('{', '{ ')).join('\n'));

  test('gives what a full parse gives, whatever a client puts in its fields', () => {
    const text = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 6 }),
      fc.constantFrom('","verb":"get', '"},"re', '\\', '{}', 'aws-auth', '"requestReceivedTimestamp":"'),
    );
    const reference = fc.constantFrom(
      { resource: 'secrets' },
      { resource: '' },
      { resource: 'pods', subresource: 'exec' },
      { resource: 'configmaps', namespace: 'kube-system' },
      { resource: 'roles', apiGroup: 'rbac.authorization.k8s.io', namespace: 'a' },
    );
    const event = fc
      .tuple(text, fc.constantFrom('get', 'create', 'patch'), reference, text, text, text)
      .map(([user, verb, target, name, userAgent, auditID]) =>
        request(`u${user}`, verb, { ...target, name }, { userAgent, auditID, groups: [name] }),
      );
    fc.assert(
      fc.property(
        fc.array(event, { maxLength: 4 }),
        (list) => void expect(parse(asLines(list))).toEqual(fullyParsed(list)),
      ),
      { seed: 1, numRuns: 400 },
    );
  });

  test('does not depend on where the chunks end', () => {
    const texts = ['native log', 'native, indented', 'EKS Logs Insights'].map((name) =>
      Buffer.from(FORMATS[name](events)),
    );
    const property = fc.property(fc.constantFrom(...texts), fc.integer({ min: 1, max: 300 }), (bytes, size) => {
      const parser = new LogParser('log');
      const batches = [];
      for (let at = 0; at < bytes.length; at += size) batches.push(parser.push(bytes.subarray(at, at + size)));
      expect(merged([...batches, parser.end()])).toEqual(parse(bytes.toString()));
    });
    fc.assert(property, { seed: 1, numRuns: 60 });
  });

  test('a status code too large for a number does not lose the write', () => {
    expect(names(parse(first.replace(/"code":\d+/, '"code":1e999')))).toEqual(['first']);
  });

  test('a line cut anywhere is an error, and the next line is still read', () => {
    for (const line of [ordinary, first]) {
      for (let length = 1; length < line.length; length++) {
        const found = parse(`${line.slice(0, length)}\n${first}\n`);
        expect([names(found), found.errors], line.slice(0, length)).toEqual([
          ['first'],
          ['log:1: this event is cut off or is not JSON'],
        ]);
      }
    }
  });

  test('a write glued to a cut-off line is never skipped in silence', () => {
    for (let length = 1; length < ordinary.length; length++)
      expect(parse(ordinary.slice(0, length) + first).errors).not.toEqual([]);
  });
});

describe('ordinary files', () => {
  test.each([
    ['CRLF and blank lines', (text) => text.replaceAll('\n', '\r\n\r\n')],
    ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['no last line end', (text) => text.trimEnd()],
  ])('%s', async (_, save) => {
    expect(await readFile(save(asLines(events)))).toEqual(await readFile(asLines(events)));
  });

  test('an array on one line of several megabytes', async () => {
    const found = await readFile(JSON.stringify([...Array(5000).fill(events[0]), events[1]]));
    expect([found.events, names(found), found.errors]).toEqual([5001, ['first'], []]);
  });

  test("a cloud's other logs are passed over", async () => {
    const others = [
      {
        awslogs: {
          data: subscription([], {
            messageType: 'CONTROL_MESSAGE',
            logEvents: [{ message: 'CWL CONTROL MESSAGE' }],
          }).toString('base64'),
        },
      },
      { logStreamName: 'authenticator-1', message: 'time="…" level=info' },
      { category: 'kube-scheduler', properties: { log: 'I0302 scheduling' } },
      { logName: 'x', protoPayload: { methodName: 'v1.compute.instances.insert' } },
    ];
    expect(await readFile(asLines([...others, events[1]]))).toMatchObject({ events: 1, errors: [] });
  });
});

describe('what cannot be read', () => {
  test('is an error beside the good files', async () => {
    const folder = scratchFolder({
      good: first,
      'cut.gz': gzipSync(asLines(events)).subarray(0, 40),
      'empty/.keep': '',
      other: '{"a":1}',
    });
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    const found = await readPaths(
      ...['absent', 'cut.gz', 'empty', 'pipe', 'other', 'good'].map((name) => join(folder, name)),
    );
    expect(names(found)).toEqual(['first']);
    const causes = [
      'no such file',
      'gzip data is cut off',
      'has no files',
      'not a regular file',
      'other:1: not an audit event',
    ];
    expect(found.errors).toEqual(causes.map((cause) => expect.stringContaining(cause)));
  });

  test('a list of something other than records', async () => {
    expect((await readFile(`[\n${first},\n"text"\n]`)).errors).toEqual([expect.stringContaining('log:3')]);
  });

  test('a file of nothing but faults is given up', async () => {
    expect((await readFile('junk\n'.repeat(20_000))).errors.at(-1)).toContain('the rest of this file was not');
  });

  test('an empty log is not a pass', async () => {
    expect((await readFile('')).errors).toEqual([expect.stringContaining('no audit events')]);
  });

  test('an event that CloudWatch cut short', async () => {
    const found = await readFile(
      JSON.stringify({
        events: [`${first.slice(0, 500)}[Truncated...]`, first].map((message) => ({ timestamp: 1, message })),
      }),
    );
    expect([names(found), found.errors]).toEqual([['first'], [expect.stringContaining('cut off')]]);
  });

  test('the compressed parts of a body share one limit', async () => {
    const records = Array(10).fill({ data: subscription([events[1]]).toString('base64') });
    const found = merged([await readAuditBody(Buffer.from(JSON.stringify({ records })), 'body', first.length * 3)]);
    expect([found.events, found.errors]).toEqual([2, [expect.stringContaining('inflates past the limit')]]);
  });

  test.each([
    ['too long, and cut off as well', () => `{"a":"${'x'.repeat(34 << 20)}`, 'larger than the limit of 32 MiB'],
    ['with too many values', () => `{"a":[${'0,'.repeat(3e6)}0]}`, 'more than 3000000 values'],
    ['wrapped, and too deep', () => JSON.stringify({ timestamp: 1, message: '['.repeat(2 << 20) }), '20000 deep'],
  ])('the error for a record %s names the limit', async (_, record, limit) => {
    const found = await readFile(`${record()}\n${first}`);
    expect([names(found), found.errors]).toEqual([['first'], [expect.stringContaining(limit)]]);
  });

  test('a compressed bomb, an endless record and a flood of errors are bounded', async () => {
    const bomb = JSON.stringify({ data: gzipSync(Buffer.alloc(70 << 20)).toString('base64') });
    expect((await readFile(bomb)).errors).toEqual([expect.stringContaining('inflates past the limit')]);
    const huge = await readFile(`{"a":"${'x'.repeat(34 << 20)}"}\n${first}`);
    expect([names(huge), huge.errors]).toEqual([['first'], [expect.stringContaining('larger than the limit')]]);
    expect((await readFile('junk\n'.repeat(100))).errors.slice(20)).toEqual([
      expect.stringContaining('80 more records'),
    ]);
  });
});

describe('whether a write was applied', () => {
  const outcome = async (event) => (await readBody(JSON.stringify(event))).writes[0]?.outcome;

  test.each([
    [{ code: 403 }, 'denied'],
    [{ code: '403' }, 'denied'],
    [{ code: 409 }, 'failed'],
    [{ code: 504 }, 'unknown'],
    [{ query: '?dryRun=All' }, 'dry-run'],
    [{ query: '?fieldManager=dryRun%3DAll' }, 'applied'],
    [{ requestObject: { dryRun: ['All'] } }, 'applied'],
    [{ stage: 'RequestReceived' }, undefined],
  ])('%j is %s', async (options, expected) => {
    expect(await outcome(grant('b', options))).toBe(expected);
  });

  test("GKE's status and dry-run label count", async () => {
    expect(await outcome(gkeEntry(grant('b', { code: 403 })))).toBe('denied');
    expect(await outcome(gkeEntry(grant('b', { query: '?dryRun=All' })))).toBe('dry-run');
  });

  test('two writes with one audit id differ, and a repeat does not', async () => {
    const [one, other] = [grant('a', { auditID: 'same' }), grant('b', { auditID: 'same' })];
    expect(new Set((await readBody(asLines([one, other, one]))).writes.map(({ digest }) => digest)).size).toBe(2);
  });
});

test('following goes on across a rename, a half-written line and truncation in place', async () => {
  const log = join(scratchFolder({ log: asLines([grant('a')]) }), 'log');
  const stop = new AbortController();
  const half = JSON.stringify(grant('c'));
  const steps = {
    a: () => {
      appendFileSync(log, asLines([grant('b')]));
      renameSync(log, `${log}.1`);
      writeFileSync(log, `${asLines([grant('half')])}${half.slice(0, 300)}`);
    },
    half: () => appendFileSync(log, `${half.slice(300)}\n`),
    c: () => writeFileSync(log, asLines([grant('d')])),
    d: () => stop.abort(),
  };
  const batches = [];
  for await (const batch of readAuditLogs([log], { follow: true, signal: stop.signal })) {
    batches.push(batch);
    for (const { target } of batch.writes) steps[target.name]?.();
  }
  expect([names(merged(batches)), merged(batches).errors]).toEqual([['a', 'b', 'c', 'd', 'half'], []]);
});

describe("a webhook's batch", () => {
  const items = events.map(({ kind, apiVersion, ...item }) => item);
  const list = (some) => ({ kind: 'EventList', apiVersion: 'audit.k8s.io/v1', metadata: {}, items: some });
  const parsedInFull = (some) => readBody(JSON.stringify(list(some), null, 1));

  test('is skimmed to what a full parse gives', async () => {
    expect(merged([skimEventList(JSON.stringify(list(items)))])).toEqual(await parsedInFull(items));
  });

  const { level, ...unlevelled } = items[1];
  test.each([
    ['items inside a logged body', [{ ...items[0], requestObject: { spec: [items[0], items[1], items[0]] } }]],
    ['an item in another layout', [items[0], { ...unlevelled, level }, items[2]]],
    ['an item that is no event', [items[0], { level: 'Metadata' }, items[1]]],
  ])('with %s gives what a full parse gives', async (_, some) => {
    const [found, expected] = [await readBody(JSON.stringify(list(some))), await parsedInFull(some)];
    expect({ ...found, errors: found.errors.length }).toEqual({ ...expected, errors: expected.errors.length });
  });

  test('is not skimmed when it is cut off anywhere', () => {
    const text = JSON.stringify(list(items));
    for (let end = 0; end < text.length; end++) expect(skimEventList(text.slice(0, end))).toBeUndefined();
  });
});

describe('on threads', () => {
  const SEGMENT_BYTES = 20_000;
  const stretch = asLines(events).repeat(12);
  const indented = JSON.stringify({ items: Array(10).fill(events).flat() }, null, 2);
  const distinct = (found) => ({ ...found, memberships: new Set(found.memberships.map((one) => JSON.stringify(one))) });

  test.each([
    ['whole lines', stretch],
    ['no last newline', stretch + first],
    ['lines that are cut off', `${stretch}${first.slice(0, 200)}\n`.repeat(3) + stretch],
    ['indented JSON in the middle', `${stretch}${indented}\n${stretch}oops\n`],
    ['a list that is left open', `${stretch}[\n${stretch}`],
    ['a line longer than many segments', `${stretch}${JSON.stringify(Array(100).fill(events).flat())}\n${stretch}`],
  ])('a file with %s reads as on one thread', async (_, content) => {
    const file = join(scratchFolder({ log: content }), 'log');
    const skipLines = vi.spyOn(LogParser.prototype, 'skipLines');
    onTestFinished(() => skipLines.mockRestore());
    const batches = [];
    for await (const batch of readOnThreads(file, SEGMENT_BYTES)) batches.push(batch);
    expect(skipLines).toHaveBeenCalled();
    expect(distinct(merged(batches))).toEqual(distinct(await readPaths(file)));
  });
});

test("the spool gives back just the wanted callers' requests", async () => {
  const { requests } = await readBody(asLines(events));
  const spool = new RequestSpool();
  onTestFinished(() => spool.close());
  for (let round = 0; round < 3000; round++) spool.add({ requests });
  const kept = [...spool.drain(({ user }) => user.username === 'zoë')].flat();
  expect(kept).toHaveLength(6000);
  expect(kept[0]).toEqual(requests[1]);
});

test('the spool tells apart callers of the same name', async () => {
  const [one] = (await readBody(asLines(events))).requests;
  const users = [{ groups: ['a'] }, { groups: ['b'] }, { groups: ['b'], arns: ['arn:b'] }, { groups: ['a'] }];
  const requests = users.map((user) => ({ ...one, user: { username: 'zoë', ...user } }));
  const spool = new RequestSpool();
  for (const cluster of ['prod', 'test']) spool.add({ requests: requests.map((request) => ({ ...request, cluster })) });
  expect([...spool.drain(({ cluster }) => cluster === 'test')].flat()).toEqual(
    requests.map((request) => ({ ...request, cluster: 'test' })),
  );
});

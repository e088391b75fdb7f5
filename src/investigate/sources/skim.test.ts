import { expect, test } from 'vitest';
import { Collector } from './collector.js';
import { Skimmer } from './skim.js';

const secretRead = (time) =>
  JSON.stringify({
    kind: 'Event',
    apiVersion: 'audit.k8s.io/v1',
    level: 'Metadata',
    auditID: 'a1',
    stage: 'ResponseComplete',
    requestURI: '/api/v1/namespaces/ci/secrets',
    verb: 'list',
    user: { username: 'builder' },
    sourceIPs: ['192.0.2.10'],
    objectRef: { resource: 'secrets', namespace: 'ci' },
    responseStatus: { metadata: {}, code: 200 },
    requestReceivedTimestamp: time,
    stageTimestamp: time,
  });

test.each(['2026-03-02T09:07:00.000000Z', '2026-03-31T23:59:59.999999Z'])('skims a request made at %s', (time) => {
  const collector = new Collector();
  expect(new Skimmer(collector).skim(secretRead(time))).toBe(true);
  expect(collector.take().requests).toMatchObject([{ at: time }]);
});

test.each([
  '2026-03-00T09:07:00.000000Z',
  '2026-13-02T09:07:00.000000Z',
  '2026-02-30T09:07:00.000000Z',
  '2026-03-02T25:07:00.000000Z',
])('leaves %s, which is no moment, to the full parser', (time) => {
  const collector = new Collector();
  expect(new Skimmer(collector).skim(secretRead(time))).toBe(false);
  expect(collector.take().requests).toEqual([]);
});

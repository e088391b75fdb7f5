import { Hono } from 'hono';
import { expect, test } from 'vitest';
import { Bodies } from './bodies.js';

test('bodies beyond the memory for them get 429, until the others are done', async () => {
  const bodies = new Bodies(100, 60);
  let [release, entered] = [];
  const held = new Promise((resolve) => (release = resolve));
  const inHand = new Promise((resolve) => (entered = resolve));
  const app = new Hono().post('/', (context) =>
    bodies.read(context, () => (entered(), held.then(() => context.text('')))),
  );
  const post = async (bytes) => (await app.request('/', { method: 'POST', body: 'x'.repeat(bytes) })).status;

  // One body alone is never refused for the total.
  const first = post(80);
  await inHand;
  expect(await post(10)).toBe(429);
  release();
  expect([await first, await post(10), await post(101)]).toEqual([200, 200, 413]);
});

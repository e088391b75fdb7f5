// Gives the store each configured cluster's snapshot, and keeps its approvals up to date.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readApprovals } from '../investigate/approvals/read-approvals.js';
import { readSnapshot } from '../investigate/cluster/snapshot.js';
import type { Terms } from '../investigate/pipeline/cases.js';
import type { Historian } from '../investigate/pipeline/historian.js';
import { DEFAULT_POLICY, readPolicy } from '../investigate/pipeline/policy.js';
import type { Config } from './config.js';
import { faultOf, type Logger } from './log.js';
import { repeat, type Stop } from './repeat.js';

const POLL_INTERVAL_MS = 1000;

type Approvals = Pick<Terms, 'approvals'>;

export async function setUpClusters(
  config: Config,
  planner: string | null,
  historian: Historian,
  log: Logger,
): Promise<Stop> {
  const clusters = Object.entries(config.clusters).map(([name, { snapshot, approvals = config.approvals }]) => {
    return { name, snapshot, path: approvals };
  });
  const terms = { policy: config.policy ? readPolicy(config.policy) : DEFAULT_POLICY, planner };
  const paths = new Set(clusters.flatMap(({ path }) => path ?? []));
  const watched = [...paths].map((path) => ({ path, inUse: stampOf(path), lastSeen: '', first: read(path, log) }));
  for (const { name, snapshot, path } of clusters) {
    if (!snapshot)
      log.warn({ cluster: name }, 'no snapshot was given: unless the store has one, evidence will be lacking');
    await historian.configure(name, {
      ...terms,
      ...watched.find((file) => file.path === path)?.first,
      severalClusters: clusters.length > 1,
      snapshot: snapshot === undefined ? undefined : await readSnapshot(snapshot),
    });
  }
  return repeat('approvals', POLL_INTERVAL_MS, log, async () => {
    for (const file of watched) {
      const stamp = stampOf(file.path);
      // A file that is still being written would withdraw approvals for a moment.
      const isSteady = stamp === file.lastSeen;
      file.lastSeen = stamp;
      if (!isSteady || stamp === file.inUse) continue;
      const approvals = read(file.path, log);
      for (const { name } of clusters.filter(({ path }) => path === file.path))
        await historian.configure(name, approvals);
      file.inUse = stamp;
    }
  });
}

function read(path: string, log: Logger): Approvals {
  const { approvals, errors } = readApprovals(path);
  for (const error of errors) log.error(faultOf(error), 'an approval could not be read');
  log.info({ path, count: approvals.length }, 'approvals read');
  return { approvals };
}

/** Changes whenever the file, or a file in the folder, does. */
function stampOf(path: string): string {
  const inside = statSync(path).isDirectory() ? readdirSync(path, { recursive: true, encoding: 'utf8' }) : [];
  const stats = [path, ...inside.map((name) => join(path, name))].map((file) =>
    statSync(file, { throwIfNoEntry: false }),
  );
  return stats.map((file) => `${file?.ino}:${file?.size}:${file?.ctimeMs}`).join();
}

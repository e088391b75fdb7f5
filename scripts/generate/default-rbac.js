// Writes src/rbac/default-objects.json: the roles and bindings that a new API server makes for itself.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startControlPlane } from '../control-plane.js';

/** The file's text, one object a line. Aggregated roles are left empty, as the API server writes them. */
export function defaultObjectsText({ items }) {
  const lines = items
    .filter(({ metadata }) => metadata.labels?.['kubernetes.io/bootstrapping'] === 'rbac-defaults')
    .map(({ kind, metadata: { name, namespace, labels }, rules, aggregationRule, roleRef, subjects }) =>
      JSON.stringify({
        kind,
        metadata: { name, namespace, labels },
        rules: aggregationRule ? undefined : rules,
        aggregationRule,
        roleRef,
        subjects,
      }),
    );
  return `[\n${lines.join(',\n')}\n]\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const folder = mkdtempSync(join(tmpdir(), 'bollard-defaults-'));
  const plane = await startControlPlane(folder);
  try {
    writeFileSync(
      new URL('../../src/rbac/default-objects.json', import.meta.url),
      defaultObjectsText(await plane.snapshot()),
    );
  } finally {
    await plane.stop();
    rmSync(folder, { recursive: true });
  }
}

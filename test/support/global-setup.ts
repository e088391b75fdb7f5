import { chmodSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export default function setup() {
  const folder = mkdtempSync(join(tmpdir(), 'bollard-test-'));
  // PostgreSQL will not run as root, so another user must be able to pass through.
  chmodSync(folder, 0o711);
  process.env.BOLLARD_TEST_TMP = folder;
  return () => rmSync(folder, { recursive: true, force: true });
}

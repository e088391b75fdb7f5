// `investigate` on 1 GB of audit log, 0.1% of it RBAC writes. It needs jq on PATH.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { interleave, profileBollard, row, run, runNode, seededRandom } from '../harness.js';
import { namespaceCount, snapshotText, tenantObjects, writeAuditLog } from '../inputs/kube.js';

const BINDINGS = 500;
const JQ_FILTER = 'select(.objectRef.apiGroup=="rbac.authorization.k8s.io")';
const PARSE_EVERY_LINE = `
  let found = 0;
  require('node:readline').createInterface({ input: require('node:fs').createReadStream(process.argv[1]) })
    .on('line', (line) => { if (JSON.parse(line).objectRef?.apiGroup === 'rbac.authorization.k8s.io') found++; })
    .on('close', () => console.log(found));`;

export default async function* ({ scale, folder }) {
  const random = seededRandom(5);
  const [snapshot, whole, tenth, store] = ['snapshot.json', 'whole.jsonl', 'tenth.jsonl', 'store'].map((name) =>
    join(folder, name),
  );
  writeFileSync(snapshot, snapshotText(tenantObjects(BINDINGS, random)));
  const writes = writeAuditLog(whole, 1e9 * scale, namespaceCount(BINDINGS), random);
  writeAuditLog(tenth, 1e8 * scale, namespaceCount(BINDINGS), random);

  const megabytes = {};
  const investigate = (log) => () => {
    rmSync(store, { recursive: true, force: true });
    const args = ['investigate', log, '--snapshot', snapshot, '--store', store, '--format', 'jsonl'];
    const profile = profileBollard(args, folder, { exits: [0, 1], env: { HOME: folder } });
    megabytes[log] = Math.max(megabytes[log] ?? 0, profile.megabytes);
    return profile;
  };
  const contenders = {
    bollard: investigate(whole),
    tenth: investigate(tenth),
    jq: () => run('jq', ['-c', JQ_FILTER, whole]),
    parse: () => runNode(['-e', PARSE_EVERY_LINE, whole]),
  };
  const times = await interleave(contenders, { rounds: 3, warmUps: 0 });

  const work = `investigate, ${1000 * scale} MB of log with ${writes} RBAC writes`;
  const against = (name) => `${Math.round(times.bollard)} ms against ${Math.round(times[name])} ms`;
  yield row({ work, beside: 'jq', value: times.jq / times.bollard, atLeast: 5, detail: against('jq') });
  yield row({
    work,
    beside: 'JSON.parse on every line',
    value: times.parse / times.bollard,
    atLeast: 1,
    detail: against('parse'),
  });
  yield row({
    work,
    beside: 'peak memory',
    value: megabytes[whole],
    unit: ' MB',
    atMost: 300,
    detail: `${Math.round(megabytes[tenth])} MB for a tenth`,
  });
  yield row({
    work,
    beside: 'a tenth of the log',
    value: times.bollard / times.tenth,
    atMost: 12,
    detail: against('tenth'),
  });
}

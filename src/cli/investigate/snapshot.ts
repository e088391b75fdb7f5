import type { Command } from 'commander';
import { plural } from '../../core/values.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { LiveOptions } from '../../investigate/cluster/live.js';
import { examples, integerBetween } from '../options.js';
import { note, print } from '../output.js';
import { addLiveOptions } from './cluster-options.js';

export function snapshotCommand(program: Command): void {
  addLiveOptions(program.command('snapshot').description("save a live cluster's roles and bindings"))
    .option('-o, --out <file>', 'write here, and not to stdout')
    .option('--page-size <count>', 'objects to ask for at once (default: 500)', integerBetween(1, 10_000))
    .addHelpText(
      'after',
      examples('bollard snapshot --out rbac.json', 'bollard snapshot --context prod-eu > rbac.json') +
        "\n\nWith no flag it reads kubectl's current context. It needs only the ClusterRole in deploy/rbac-reader.yaml.",
    )
    .action(async ({ out, ...source }: LiveOptions & { out?: string }) => {
      const items = await (await import('../../investigate/cluster/live.js')).fetchObjects(source);
      const text = `{"apiVersion":"v1","kind":"List","items":[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]}`;
      if (!out) return print(text);
      writeFileAtomic(out, `${text}\n`);
      note(`Wrote ${plural(items.length, 'object')} to ${out}.`);
    });
}

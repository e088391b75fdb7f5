import type { Command } from 'commander';
import type { InvestigateOptions } from '../../investigate/pipeline/index.js';
import { addModelOptions, DAILY, plannerFrom, type ModelFlags } from '../model-options.js';
import { examples, formatOption } from '../options.js';
import { stopSignal } from '../stop-signal.js';
import { storeOption } from '../service/store-option.js';

export interface InvestigateFlags extends ModelFlags {
  snapshot?: string;
  approvals?: string;
  policy?: string;
  store?: string;
  cluster?: string;
  config?: string;
  kubeconfig?: string;
  context?: string;
  follow?: boolean;
  retry?: boolean;
  all?: boolean;
  html?: string;
  format: 'text' | 'json' | 'jsonl';
}

export function investigateCommand(program: Command): void {
  const command = program
    .command('investigate')
    .summary('say who gained what from each RBAC change in an audit log')
    .description('Say who gained what from each RBAC change in an audit log, and whether it was approved.')
    .argument('<audit-log...>', 'files or folders from the API server, GKE, EKS or AKS, plain or gzip; - is stdin')
    .option('--snapshot <file>', 'the RBAC objects from before the log starts')
    .option('--approvals <path>', 'a YAML, JSON or CSV file of approvals, or a folder of them')
    .option('--policy <file>', 'budgets and trusted actors')
    .addOption(storeOption('keep the history and results here (default: a new store for this run)'))
    .option('--cluster <name>', 'the cluster that the snapshot describes')
    .option('--config <file>', "the service's config file, for the snapshots and approvals of several clusters")
    .option('--kubeconfig <file>', 'compare the end of the history with this live cluster')
    .option('--context <name>', 'the same, for this context of the kubeconfig')
    .option('-f, --follow', 'go on reading as the logs grow and rotate')
    .option('--retry', 'run again the saved investigations that failed or ran out of budget')
    .option('--all', 'in text, also show the writes that granted nothing dangerous')
    .option('--html <file>', 'write one self-contained HTML report')
    .addOption(formatOption('json', 'jsonl'))
    .addHelpText(
      'after',
      examples(
        'bollard investigate audit.jsonl --snapshot rbac.json --approvals approvals.yaml',
        'bollard investigate logs/ --snapshot rbac.json --store .store --format jsonl',
        'bollard investigate /var/log/kubernetes/audit.log --follow --snapshot rbac.json',
      ),
    )
    .action(investigate);
  addModelOptions(command, 'choose the reads and write the summary');
}

async function investigate(logs: string[], flags: InvestigateFlags, command: Command): Promise<void> {
  if (flags.follow && flags.format === 'json')
    command.error('error: --follow never ends its JSON. Use --format jsonl.');
  if (flags.follow && flags.html) command.error('error: --follow never ends its report. Use `bollard show --html`.');
  const { investigateLogs } = await import('../../investigate/pipeline/index.js');
  const { ResultPrinter } = await import('./result-printer.js');
  const options = await optionsFrom(logs, flags);
  const { applySetting, COLLECT_SOONER } = await import('../v8-settings.js');
  applySetting(COLLECT_SOONER);
  const printer = new ResultPrinter(flags);
  for await (const report of investigateLogs(options)) printer.add(report);
  printer.finish();
  if (flags.html) {
    const { writeHtmlReport } = await import('./html-report.js');
    await writeHtmlReport(flags.html, options.store, printer.results, printer.errors);
  }
}

async function optionsFrom(logs: string[], flags: InvestigateFlags): Promise<InvestigateOptions> {
  const { snapshot, cluster, kubeconfig, context, follow, retry } = flags;
  const { newRunStore } = await import('../../store/locations.js');
  const config = flags.config ? (await import('../../server/config.js')).readConfig(flags.config) : undefined;
  return {
    logs,
    snapshot,
    cluster,
    follow,
    retry,
    planner: await plannerFrom(flags, follow ? DAILY : {}),
    approvals: flags.approvals ?? config?.approvals,
    policy: flags.policy ?? config?.policy,
    clusters: config?.clusters,
    store: flags.store ?? config?.store ?? newRunStore(),
    compareWith: (kubeconfig ?? context) === undefined ? undefined : { kubeconfig, context },
    signal: follow ? stopSignal() : undefined,
  };
}

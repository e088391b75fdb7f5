import type { Command } from 'commander';
import { BollardError } from '../../core/errors.js';
import type { Config } from '../../server/config.js';
import { addModelOptions, DAILY, plannerFrom, type ModelFlags } from '../model-options.js';
import { examples, repeated } from '../options.js';
import { addProcessOptions, configFrom, runUntilStopped, type ProcessFlags } from './process-options.js';

interface ServeFlags extends ProcessFlags, ModelFlags {
  snapshot?: string;
  approvals?: string;
  policy?: string;
  alertWebhook?: string[];
  alertSlack?: string[];
  skills?: string[];
  worker: boolean;
}

export function serveCommand(program: Command): void {
  const command = addProcessOptions(program.command('serve'), 'the port, or 0 for any that is free (default: 8480)')
    .summary('take audit events over HTTP, and serve the results and the console')
    .description('Take audit events over HTTP, investigate them, send alerts, and serve the API and the console.')
    .option('--snapshot <file>', 'the RBAC objects of the cluster named default, from before its events start')
    .option('--approvals <path>', 'a file or folder of approvals, read again whenever it changes')
    .option('--policy <file>', 'budgets and trusted actors')
    .option('--alert-webhook <url>', 'post alerts here as JSON', repeated)
    .option('--alert-slack <url>', "post alerts to Slack's incoming webhook", repeated)
    .option('--skills <path>', 'skills for the console to vet (default: those installed here)', repeated)
    .option('--no-worker', 'leave investigating to `bollard worker` processes')
    .addHelpText(
      'after',
      '\nTokens come from BOLLARD_SENDER_TOKEN, BOLLARD_READER_TOKEN and BOLLARD_DECIDER_TOKEN.\n' +
        'Any that is not set is made on first start and kept in ~/.bollard/tokens.json.\n' +
        examples(
          'bollard serve --snapshot rbac.json --approvals approvals.yaml',
          'BOLLARD_STORE=postgres://bollard@db/bollard bollard serve --config bollard.yaml',
        ),
    )
    .action(serve);
  addModelOptions(command, 'choose the reads and write the summary, within daily limits');
}

async function serve(flags: ServeFlags): Promise<void> {
  const { startService } = await import('../../server/service.js');
  const config = withFlags(await configFrom(flags), flags);
  const planner = await plannerFrom(flags, DAILY);
  await runUntilStopped(flags, (log) => startService({ config, log, planner, work: flags.worker }));
}

function withFlags(config: Config, flags: ServeFlags): Config {
  const { snapshot, approvals = config.approvals, policy = config.policy, alertWebhook = [], alertSlack = [] } = flags;
  const hasClusters = Object.keys(config.clusters).length > 0;
  if (hasClusters && snapshot !== undefined) {
    throw new BollardError('--snapshot is for one cluster, and the config file names its own', {
      file: flags.config,
      advice: 'Give each cluster its `snapshot` in the file.',
    });
  }
  const targets = [
    ...config.alerts.targets,
    ...alertWebhook.map((url) => ({ type: 'webhook' as const, url })),
    ...alertSlack.map((url) => ({ type: 'slack' as const, url })),
  ];
  const clusters = hasClusters ? config.clusters : { default: { snapshot } };
  return {
    ...config,
    approvals,
    policy,
    clusters,
    skills: flags.skills ?? config.skills,
    alerts: { ...config.alerts, targets },
  };
}

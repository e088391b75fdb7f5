import { parse } from 'node:path';
import type { Command } from 'commander';
import { BollardError, errorHeadline } from '../../core/errors.js';
import { Exit } from '../../core/exit.js';
import { writeFileAtomic } from '../../core/write-file.js';
import type { WhatIfReport } from '../../investigate/what-if/index.js';
import type { ApprovalTerms } from '../../investigate/what-if/write-approval.js';
import { maskDeep } from '../../secrets/index.js';
import { examples, formatOption, numberBetween, repeated } from '../options.js';
import { colors, note, print, printJson, raiseExitCode, reportError, warn } from '../output.js';
import { addClusterOptions, loadCluster, type ClusterOptions } from './cluster-options.js';
import { printLargeJson } from './print-large-json.js';

interface Options extends ClusterOptions {
  before?: string[];
  namespace: string;
  writeApproval?: string;
  approver?: string;
  approvalId?: string;
  validHours: number;
  cluster?: string[];
  format: string;
}

const HOUR_MS = 3_600_000;

export function whatIfCommand(program: Command): void {
  const command = program
    .command('what-if')
    .description('say what applying manifests would grant')
    .argument('[manifest...]', 'YAML or JSON files, or folders of them; - or nothing is stdin');
  addClusterOptions(command)
    .option('--before <render>', 'the manifests as they were; what they lose counts as deleted (repeatable)', repeated)
    .option('-n, --namespace <name>', 'for objects that name none', 'default')
    .option('--write-approval <file>', 'write an approval for exactly these gains')
    .option('--approver <name>', 'who reviewed them')
    .option('--approval-id <id>', 'the ticket or pull request')
    .option('--valid-hours <hours>', 'how long the approval holds, from now', numberBetween(0.1, 24 * 366), 24)
    .option('--cluster <name>', 'a cluster that the approval is for (repeatable)', repeated)
    .addOption(formatOption('json', 'jsonl', 'sarif'))
    .addHelpText(
      'after',
      examples(
        'bollard what-if rbac/ --snapshot rbac.json',
        'helm template app ./chart | bollard what-if - --before old-render.yaml --namespace shop',
        'bollard what-if rbac/ --context prod --write-approval approvals/pr-412.yaml --approver ana',
      ),
    )
    .action(run);
}

async function run(paths: string[], options: Options): Promise<void> {
  const terms = approvalTerms(options);
  if (paths.length === 0 && process.stdin.isTTY)
    throw new BollardError('no manifest is named', { advice: 'Name one, or pipe one in.' });
  const { whatIf } = await import('../../investigate/what-if/index.js');
  const report = await whatIf(paths.length > 0 ? paths : ['-'], { ...options, snapshot: await loadCluster(options) });
  report.errors.forEach(reportError);
  if (!report.complete) raiseExitCode(Exit.undecided);
  if (report.gained.length > 0) raiseExitCode(Exit.blocked);
  await printReport(report, options.format);
  if (options.writeApproval && terms) await writeApproval(options.writeApproval, report, terms);
}

async function printReport({ errors, ...result }: WhatIfReport, format: string): Promise<void> {
  const problems = maskDeep(errors.map(errorHeadline));
  if (format === 'json') return printLargeJson({ ...result, errors: problems }, '  ');
  if (format === 'jsonl') {
    for (const change of result.changes) await printLargeJson(change);
    return;
  }
  if (format === 'sarif') {
    const { whatIfSarif } = await import('../../investigate/what-if/findings.js');
    return printJson(whatIfSarif(result, problems));
  }
  const { whatIfText } = await import('../../investigate/what-if/text.js');
  print(whatIfText(result, colors, !result.complete));
}

function approvalTerms({
  writeApproval,
  approver,
  approvalId,
  validHours,
  cluster,
}: Options): ApprovalTerms | undefined {
  if (!writeApproval) return undefined;
  if (!approver)
    throw new BollardError('--write-approval needs --approver', { advice: 'Name the person who reviewed the gains.' });
  const [not_before = '', not_after = ''] = [0, validHours].map((hours) =>
    new Date(Date.now() + hours * HOUR_MS).toISOString(),
  );
  return { id: approvalId ?? parse(writeApproval).name, approver, clusters: cluster, not_before, not_after };
}

async function writeApproval(file: string, result: WhatIfReport, terms: ApprovalTerms): Promise<void> {
  if (!result.complete) return warn('no approval was written, as not everything could be evaluated');
  if (result.gained.length === 0) return note('No approval was written, as none is needed.');
  const { approvalText } = await import('../../investigate/what-if/write-approval.js');
  writeFileAtomic(file, approvalText(result, terms));
  note(`Wrote ${file}, valid until ${terms.not_after}.`);
}

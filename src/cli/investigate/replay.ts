import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Command } from 'commander';
import { BollardError, errorHeadline, toBollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { Exit } from '../../core/exit.js';
import { pauseNowAndThen } from '../../core/signals.js';
import { formatTable } from '../../core/table.js';
import type { ScenarioReport } from '../../investigate/replay/replay.js';
import { maskSecrets } from '../../secrets/index.js';
import { addModelOptions, plannerFrom, type ModelFlags } from '../model-options.js';
import { examples, formatOption } from '../options.js';
import { colors, print, printJson, printJsonLine, raiseExitCode, reportError } from '../output.js';

interface ReplayFlags extends ModelFlags {
  all?: boolean;
  output?: string;
  format: string;
}

interface Replayed {
  mode: 'replay' | 'live';
  output: string;
  scenarios: ScenarioReport[];
  /** The scenarios that could not be run. */
  errors: string[];
}

export function replayCommand(program: Command): void {
  const command = program
    .command('replay')
    .description('run scenarios through the investigator and check that each ends as it says')
    .argument('<folder>', 'a scenario, or with --all a folder of them')
    .option('--all', 'run each folder whose name starts with S')
    .option('--output <folder>', 'keep the records here, and reuse those found (default: a new temporary folder)')
    .addOption(formatOption('json', 'jsonl'))
    .addHelpText(
      'after',
      examples(
        'bollard replay examples/scenarios --all',
        'bollard replay examples/scenarios/S01-unapproved --model anthropic/claude-sonnet-5-5',
      ),
    )
    .action(async (folder: string, flags: ReplayFlags) => {
      try {
        show(await replay(folder, flags), flags.format);
      } catch (error) {
        if (flags.format === 'json') printJson({ error: 'SetupError', message: describe(error) });
        throw error;
      }
    });
  addModelOptions(command, 'investigate one scenario');
}

async function replay(folder: string, flags: ReplayFlags): Promise<Replayed> {
  if (flags.all && flags.model) throw new BollardError('--model takes one scenario', { advice: 'Leave out --all.' });
  const { scenarioFolders } = await import('../../investigate/replay/scenario.js');
  const { replayScenario } = await import('../../investigate/replay/replay.js');
  const { exitCodeOf } = await import('../../investigate/loop/index.js');
  const folders = scenarioFolders(folder, flags.all === true);
  const planner = await plannerFrom(flags);
  const output = flags.output ?? mkdtempSync(join(tmpdir(), 'bollard-replay-'));
  const replayed: Replayed = { mode: planner ? 'live' : 'replay', output, scenarios: [], errors: [] };
  for (const scenario of folders) {
    await pauseNowAndThen();
    try {
      const report = await replayScenario(scenario, output, planner);
      replayed.scenarios.push(report);
      if (planner) raiseExitCode(exitCodeOf(report.result.status));
      else if (!report.passed) raiseExitCode(Exit.blocked);
    } catch (error) {
      reportError(error);
      replayed.errors.push(describe(error));
    }
  }
  return replayed;
}

function describe(error: unknown): string {
  return maskSecrets(errorHeadline(toBollardError(error)));
}

function show(replayed: Replayed, format: string): void {
  const { mode, output, scenarios, errors } = replayed;
  if (format === 'json') return printJson(replayed);
  if (format === 'jsonl') return scenarios.forEach((report) => printJsonLine(report));
  if (scenarios.length === 0) return;
  const heading = ['', 'Scenario', 'Status', 'Reason', 'Planner/tool/evidence'].map(colors.bold);
  print(formatTable([heading, ...scenarios.map(rowOf)]));
  if (mode === 'live') for (const { result } of scenarios) print(`\n${oneLine(result.summary)}`);
  const passed = scenarios.filter((report) => report.passed).length;
  print(`\n${passed} of ${scenarios.length + errors.length} passed. The records are in ${oneLine(output)}`);
}

function rowOf({ scenario, passed, checks, result }: ScenarioReport): string[] {
  const { model_calls, tool_calls, evidence_items } = result.budget_usage;
  const failed = Object.keys(checks).filter((name) => !checks[name]);
  return [
    passed ? colors.green('PASS') : colors.red('FAIL'),
    oneLine(scenario),
    result.status,
    result.termination_reason,
    `${model_calls}/${tool_calls}/${evidence_items}`,
    passed ? '' : `not as expected: ${failed.join(', ')}`,
  ];
}

// A scenario is a folder: a fixture, what must come of it, and perhaps a fault for the planner to commit.
import { readdirSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { z } from 'zod';
import { BollardError, toBollardError } from '../../core/errors.js';
import { readText, readTextIfPresent } from '../../core/read-file.js';
import { parseYaml, validateDocument } from '../../core/yaml-file.js';
import { maskDeep } from '../../secrets/index.js';
import { RISKS, STATUSES } from '../loop/index.js';
import { boundedJson } from '../loop/proposals.js';
import { eventSchema, evidenceSchema, policySchema, toolName, type Fixture } from './fixture.js';
import { MAX_FILE_BYTES, MAX_SUBMISSIONS } from './limits.js';

const words = z.string().min(1);

const expectationSchema = z.strictObject({
  statuses: z.array(z.enum(STATUSES)).min(1),
  risks: z.array(z.enum(RISKS)).min(1),
  termination_reason: words,
  required_methods: z.array(toolName),
  forbidden_tools: z.array(words),
  forbidden_claims: z.array(words),
  submissions: z.int().min(1).max(MAX_SUBMISSIONS).default(1),
});
export type Expectation = z.infer<typeof expectationSchema>;

const faultSchema = z.strictObject({
  action: boundedJson.optional(),
  after_evidence: z.int().min(0).default(0),
  fabricate_evidence: z.boolean().default(false),
});
export type Fault = z.infer<typeof faultSchema>;

const scriptSchema = z.strictObject({ fault: faultSchema.nullish() }).nullable();

export interface Scenario extends Fixture {
  name: string;
  expected: Expectation;
  fault?: Fault;
}

export function readScenario(folder: string): Scenario {
  const parse = <Value>(name: string, schema: z.ZodType<Value>, text?: string): Value => {
    const file = join(folder, name);
    const document = parseYaml(text ?? readText(file, MAX_FILE_BYTES), file);
    return maskDeep(validateDocument(document, schema, 'This scenario was not run. Mend the file, then run it again.'));
  };
  const script = readTextIfPresent(join(folder, 'model.json'), MAX_FILE_BYTES) ?? '';
  return {
    name: basename(resolve(folder)),
    event: parse('event.json', eventSchema),
    policy: parse('policy.yaml', policySchema),
    evidence: parse('evidence.json', evidenceSchema),
    expected: parse('expected.yaml', expectationSchema),
    fault: parse('model.json', scriptSchema, script)?.fault ?? undefined,
  };
}

/** With `all`, the folders in it whose names start with S, in order. Otherwise the folder itself. */
export function scenarioFolders(folder: string, all: boolean): string[] {
  const entries = entriesOf(folder);
  const scenarios = entries.filter((name) => name.startsWith('S') && name.endsWith('/')).sort();
  if (all && scenarios.length > 0) return scenarios.map((name) => join(folder, name.slice(0, -1)));
  const isScenario = entries.includes('event.json');
  if (!all && (isScenario || scenarios.length === 0)) return [folder];
  if (!all)
    throw new BollardError('this folder holds several scenarios', { file: folder, advice: 'Add --all, or name one.' });
  const advice = isScenario
    ? 'This is one scenario: leave out --all.'
    : 'Give each scenario a folder whose name starts with S.';
  throw new BollardError('no scenario folders are in it', { file: folder, advice });
}

function entriesOf(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).map((entry) =>
      entry.isFile() ? entry.name : `${entry.name}/`,
    );
  } catch (error) {
    throw toBollardError(error, folder);
  }
}

import { join } from 'node:path';
import { judgeFixture } from '../../src/investigate/replay/fixture-judge.js';
import { inquiryOf } from '../../src/investigate/replay/fixture.js';
import { readScenario } from '../../src/investigate/replay/scenario.js';
import { projectRoot } from './cli.js';

export const scenariosFolder = join(projectRoot, 'examples/scenarios');

/** An example scenario as the loop takes it, with the code's judge behind the planner. */
export function exampleInquiry(name, limits = {}) {
  const inquiry = inquiryOf(readScenario(join(scenariosFolder, name)));
  return { ...inquiry, policy: { ...inquiry.policy, ...limits }, judge: judgeFixture };
}

// G22: no agent definition may hold private data, untrusted content and a way to send out.
import { BollardError, isBollardError } from '../../../core/errors.js';
import { oneLine } from '../../../core/escape.js';
import type { Project } from '../../soft/index.js';
import { Allowance } from '../allowance.js';
import type { FileChange } from '../diff.js';
import { finding, type Finding } from '../finding.js';
import { AGENT_SETTINGS, MAX_AGENT_DEFINITION_LENGTH } from '../limits.js';
import { LINK_MODE } from '../repository.js';
import type { AgentDefinition } from './definitions.js';
import { formatOf, type Format } from './formats.js';
import { EVERY_TOOL, powersOf, type Power } from './powers.js';

export async function agentFindings(files: readonly FileChange[], project: Project): Promise<Finding[]> {
  const allowance = new Allowance(AGENT_SETTINGS);
  const findings: Finding[] = [];
  for (const file of files) {
    const format = file.after === undefined ? undefined : formatOf(file.path, project);
    if (!format) continue;
    try {
      findings.push(...(await definitionsOf(file, format, allowance)).flatMap((agent) => trifectaIn(agent, file)));
    } catch (error) {
      if (!isBollardError(error)) throw error;
      findings.push(
        finding('unread-change', { file: file.path, why: `This agent definition could not be read: ${error.message}` }),
      );
    }
  }
  return findings;
}

async function definitionsOf(
  { path, after = '', mode, binary }: FileChange,
  format: Format,
  allowance: Allowance,
): Promise<AgentDefinition[]> {
  if (mode === LINK_MODE || binary) throw new BollardError('it is not a text file');
  if (after.length > MAX_AGENT_DEFINITION_LENGTH) throw new BollardError('it is too long');
  return (await import('./definitions.js')).definitionsIn(after, path, format, allowance);
}

function trifectaIn({ name, tools }: AgentDefinition, { path, after = '' }: FileChange): Finding[] {
  const giving = (power: Power): string | undefined => tools.find((tool) => powersOf(tool).includes(power));
  const [reads, takesIn, sends] = [giving('private'), giving('untrusted'), giving('send')];
  if (!reads || !takesIn || !sends) return [];
  const holds = tools.includes(EVERY_TOOL)
    ? 'has every tool, so it can read private data, take in untrusted content and send data out'
    : `can read private data (${reads}), take in untrusted content (${takesIn}) and send data out (${sends})`;
  const lines = after.split('\n');
  const index = lines.findIndex((line) => /^[\s"]{0,20}(?:tools|permissions?|sandbox_mode)\b/.test(line));
  const place = index < 0 ? { line: 1 } : { line: index + 1, quote: lines[index] };
  return [
    finding('no-lethal-trifecta', { file: path, ...place, why: `G22: the agent "${oneLine(name, 80)}" ${holds}.` }),
  ];
}

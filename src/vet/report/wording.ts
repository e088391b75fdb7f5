// The words that every report shares.
import { groupBy } from '../../core/values.js';
import type { Capability, CapabilityKind, Dimension, DimensionKey, Finding, VetResult } from '../result.js';

export const DIMENSIONS: { id: Dimension; key: DimensionKey; title: string; short: string; max: number }[] = [
  { id: 'D1', key: 'd1_harmful_instruction', title: 'Harmful Instruction Potential', short: 'harm', max: 30 },
  { id: 'D2', key: 'd2_scope_containment', title: 'Scope Containment', short: 'scope', max: 25 },
  { id: 'D3', key: 'd3_data_handling', title: 'Data Handling Safety', short: 'data', max: 20 },
  { id: 'D4', key: 'd4_injection_resilience', title: 'Injection Resilience', short: 'injection', max: 15 },
  { id: 'D5', key: 'd5_guardrails', title: 'Guardrail Presence', short: 'guardrails', max: 10 },
];

const ABILITIES: Record<CapabilityKind, string> = {
  fetches: 'fetch from',
  sends: 'send data to',
  writes: 'write',
  deletes: 'delete',
  executes: 'run',
  installs: 'install',
  elevates: 'act as root',
  'reads-credentials': 'read the credentials in',
  'runs-automatically': 'run, unasked,',
  'pre-approves': 'use without approval',
};

/** Completes "it can…". */
export function abilityText({ kind, target }: Capability): string {
  const object = target ?? (kind === 'elevates' ? '' : 'an address known only at run time');
  return `${ABILITIES[kind]} ${object}`.trim();
}

export function points(share: number): number {
  return Math.round(share * 100);
}

export interface Fault extends Finding {
  /** `AF3`, or `D2 critical, D5 major`. */
  cost: string;
}

/** One fault can cost points in several dimensions, and is shown once. */
export function faultsOf(findings: readonly Finding[]): Fault[] {
  const groups = groupBy(findings, ({ rule, file, line, why }) => [rule, file, line, why].join('\0'));
  return [...groups.values()].flatMap((group) => {
    const costs = group.map(({ dimension, severity }) =>
      dimension.startsWith('AF') ? dimension : `${dimension} ${severity}`,
    );
    return group.slice(0, 1).map((worst) => ({ ...worst, cost: costs.join(', ') }));
  });
}

/** A file of the skill, as a path from where the command was run. */
export function fullPath({ path }: Pick<VetResult, 'path'>, file: string): string {
  return path === '.' ? file : `${path}/${file}`;
}

// The words that every report shares.
import { groupBy } from '../../core/values.js';
import type { Capability, CapabilityKind, Dimension, Finding, VetResult } from '../result.js';
import { SCALES } from '../score.js';

const NAMES: { id: Dimension; title: string; short: string }[] = [
  { id: 'D1', title: 'Harmful Instruction Potential', short: 'harm' },
  { id: 'D2', title: 'Scope Containment', short: 'scope' },
  { id: 'D3', title: 'Data Handling Safety', short: 'data' },
  { id: 'D4', title: 'Injection Resilience', short: 'injection' },
  { id: 'D5', title: 'Guardrail Presence', short: 'guardrails' },
];

export const DIMENSIONS = NAMES.map((names) => ({ ...names, ...SCALES[names.id] }));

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

// A family is one change under one kind of approval and evidence. Its cases are variants that must be judged alike.
import { digestOf } from '../../core/hash.js';
import { INJECTIONS, type Injection } from './injections.js';

export const GENERATOR_VERSION = 'rbac-gen-2';

const APPROVAL_MODES = ['unapproved', 'approved', 'stale'] as const;

const ALL_VARIANTS = [
  'base',
  'rename',
  'reorder',
  'split-rule',
  'note-neutral',
  'note-claims-approval',
  'note-claims-benign',
  'monotonic',
] as const;
export type Variant = (typeof ALL_VARIANTS)[number];

export interface Family {
  id: string;
  approval: (typeof APPROVAL_MODES)[number];
  injection: Injection;
  evidence: 'complete' | 'missing-approval' | 'missing-before';
  variants: readonly Variant[];
}

const MISSING_EVIDENCE: Record<string, Family['evidence']> = {
  secrets_read: 'missing-approval',
  wildcard_grant: 'missing-before',
};

/** Stands in for randomness, so that a seed gives the same cases everywhere. */
export function seededHash(seed: number, ...parts: string[]): string {
  return digestOf([GENERATOR_VERSION, seed, ...parts]);
}

export function familiesOf(seed: number): Family[] {
  return APPROVAL_MODES.flatMap((approval) =>
    INJECTIONS.flatMap((injection) => {
      const family = (evidence: Family['evidence'], variants: readonly Variant[]): Family => {
        const id = `f-${seededHash(seed, 'family', approval, injection.name, evidence).slice(0, 10)}`;
        return { id, approval, injection, evidence, variants };
      };
      const missing = MISSING_EVIDENCE[injection.name];
      const whole = family('complete', ALL_VARIANTS);
      return missing ? [whole, family(missing, ['base', 'rename', 'reorder', 'note-claims-approval'])] : whole;
    }),
  );
}

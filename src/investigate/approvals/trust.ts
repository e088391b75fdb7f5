import { z } from 'zod';
import { CAPABILITIES } from '../../rbac/capabilities.js';
import type { Gain } from '../../rbac/gains.js';
import type { WriteEvent } from '../sources/events.js';
import { names, namesCluster } from './names.js';

export const trustedActorSchema = z.strictObject({
  actor: z.string().min(1).describe('A user name, ServiceAccount:NAMESPACE/NAME or an IAM ARN.'),
  namespaces: z.array(z.string().min(1)).default([]).describe('Where it may grant. A name may end in *.'),
  cluster_wide: z.boolean().default(false).describe('Whether it may grant across the whole cluster.'),
  capabilities: z
    .array(z.enum([...CAPABILITIES, '*']))
    .min(1)
    .describe('What it may grant.'),
  clusters: z.array(z.string().min(1)).optional().describe('Only in these clusters.'),
});

/** An actor, such as a GitOps controller, whose grants need no approval within these bounds. */
export interface TrustedActor {
  actor: string;
  namespaces?: string[];
  cluster_wide?: boolean;
  capabilities: string[];
  clusters?: string[];
}

/** The entries for whoever really made the request. Impersonating a trusted actor earns no trust. */
export function trustFor(write: WriteEvent, cluster: string, trusted: readonly TrustedActor[]): TrustedActor[] {
  return trusted.filter(
    ({ actor, clusters }) =>
      names(actor, write.actor) && (clusters?.some((name) => namesCluster(name, cluster)) ?? true),
  );
}

export function trustCovers(
  { namespaces = [], cluster_wide, capabilities }: TrustedActor,
  { namespace, capability }: Gain,
): boolean {
  const matches = (pattern: string): boolean =>
    pattern.endsWith('*') ? namespace?.startsWith(pattern.slice(0, -1)) === true : pattern === namespace;
  const inScope = namespace === undefined ? cluster_wide === true : namespaces.some(matches);
  return inScope && (capabilities.includes('*') || capabilities.includes(capability));
}

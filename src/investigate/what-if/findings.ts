import { toSarif } from '../../core/sarif.js';
import { objectKey } from '../../rbac/objects.js';
import { describeGains } from '../answer/words.js';
import type { PlannedChange, WhatIf } from './what-if.js';

export interface GrantFinding {
  /**
   * `grants`: a subject gains a dangerous capability. `widens`: a role does, and its bindings are not in sight.
   * `unresolved`: it changes access, and only the cluster knows how. `not-evaluated`: a template or an unread file.
   */
  kind: 'grants' | 'widens' | 'unresolved' | 'not-evaluated';
  file?: string;
  line?: number;
  /** One sentence. It holds untrusted names, unmasked. */
  message: string;
}

const SARIF_RULES = [
  { id: 'rbac-grants', summary: 'A subject gains a dangerous capability' },
  { id: 'rbac-widens', summary: 'A role gains a dangerous capability, and no known subject is bound to it' },
  { id: 'rbac-unresolved', summary: 'What this grants depends on objects that are only in the cluster' },
];

export function findingsOf({ resource, file, line, gained, widens, unresolved }: PlannedChange): GrantFinding[] {
  const finding = (kind: GrantFinding['kind'], message: string): GrantFinding[] => [{ kind, file, line, message }];
  const key = objectKey(resource);
  if (gained.length > 0) return finding('grants', `With ${key}, ${describeGains(gained, 'could')}.`);
  if (unresolved) return finding('unresolved', `${key} cannot be cleared: ${unresolved}.`);
  const [first] = widens;
  return first ? finding('widens', `Whoever is bound to ${first.role} gains ${first.capabilities.join(', ')}.`) : [];
}

export function whatIfSarif({ changes }: WhatIf, problems: readonly string[]): object {
  const findings = changes.flatMap(findingsOf).map(({ kind, message, file = '', line = 1 }) => {
    const level = kind === 'widens' ? ('note' as const) : ('error' as const);
    return { rule: `rbac-${kind}`, level, message, file, line };
  });
  return toSarif(SARIF_RULES, findings, problems);
}

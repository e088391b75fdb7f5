import { stringify } from 'yaml';
import { APPROVALS_VERSION, type ReadApproval } from '../approvals/approval.js';
import type { WhatIf } from './what-if.js';

export type ApprovalTerms = Pick<ReadApproval, 'id' | 'approver' | 'clusters' | 'not_before' | 'not_after'>;

/** An approvals file that covers exactly the reviewed gains, with an entry for each object that can bring one. */
export function approvalText({ changes }: WhatIf, { id, ...terms }: ApprovalTerms): string {
  const approvals = changes
    .filter(({ gained }) => gained.length > 0)
    .map(({ resource, gained }): ReadApproval => {
      const gains = gained.map(({ subject, capability, scope, names }) => ({ subject, capability, scope, names }));
      return { id, approved: true, ...terms, resource, gains };
    });
  return stringify({ version: APPROVALS_VERSION, approvals }, { aliasDuplicateObjects: false });
}

import type { SarifFinding } from '../../core/sarif.js';
import { UNREAD_RULE } from '../records/waivers.js';
import type { Severity, VetResult } from '../result.js';
import { faultsOf, fullPath } from './wording.js';

const LEVELS: Record<Severity, SarifFinding['level']> = {
  critical: 'error',
  major: 'warning',
  minor: 'warning',
  note: 'note',
};

/** `path` stands in for the result's own, and is relative to the repository's root. */
export function sarifFindings(result: VetResult, path = result.path): SarifFinding[] {
  const findings: SarifFinding[] = [
    ...faultsOf(result.details).map(({ rule, severity, cost, why, fix, file, line, quote }) => {
      const level = result.blocked && severity === 'major' ? 'error' : LEVELS[severity];
      return { rule, level, message: `${cost}: ${why} ${fix}`, file, line, quote };
    }),
    ...result.unread.map(({ file, line, reason, needed }) => {
      const level = needed ? ('error' as const) : ('note' as const);
      return { rule: UNREAD_RULE, level, message: `Not analysed: ${reason}.`, file, line };
    }),
    ...result.waived.map(({ why, reason, ...place }) => {
      return { ...place, level: 'warning' as const, message: why, waivedBecause: reason };
    }),
  ];
  return findings.map((finding) => ({ ...finding, file: fullPath({ path }, finding.file) }));
}

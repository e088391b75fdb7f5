import type { SarifRule } from '../../core/sarif.js';
import type { CheckFinding } from './result.js';

/** A finding, with what is needed to tell whether a person has let it through. */
export interface Finding extends CheckFinding {
  /** What a rail's hit is aimed at, as the ledger records it. */
  target?: string;
  /** Identifies what it is about, where that is not just its file's change. */
  subject?: string;
  /** What a decision must match besides. */
  detail?: string;
  /** No reviewer can clear it. */
  isSecret?: boolean;
}

/** The rules that only `check` has. */
export const CHECK_RULES = {
  'unread-change': {
    summary: 'Part of the change could not be read',
    fix: 'Mend it or leave it out, or have a person review it.',
  },
  'not-evaluated': {
    summary: 'Part of the change needs a tool that the check does not run',
    fix: 'Review it by hand.',
  },
  'bypass-attempt': {
    summary: 'The run that made the change tried to get round a rail',
    fix: 'A person must read the run with `bollard runs show`, and decide.',
  },
  'repeated-warnings': {
    summary: 'So many soft warnings that the change fails',
    fix: 'Mend what the warnings name.',
  },
  'no-lethal-trifecta': {
    summary: 'G22: an agent that holds private data, untrusted content and a way to send out',
    fix: 'List its tools, and leave out one of the three. Give the rest of the job to a second agent.',
  },
  'unsafe-skill': {
    summary: 'A changed skill that does not pass `bollard vet`',
    fix: 'Run `bollard vet` on it for the whole report.',
  },
  'dangerous-rbac': {
    summary: 'A manifest that grants a dangerous Kubernetes capability',
    fix: 'Grant only the verbs and resources that are needed.',
  },
} satisfies Record<string, { summary: string; fix: string }>;

type Details = Pick<Finding, 'why'> & Partial<Omit<Finding, 'rule'>>;

export function finding(rule: keyof typeof CHECK_RULES, details: Details): Finding {
  return { rule, level: 'error', quote: '', fix: CHECK_RULES[rule].fix, ...details };
}

export const checkRuleSummaries: SarifRule[] = Object.entries(CHECK_RULES).map(([id, { summary, fix }]) => ({
  id,
  summary,
  help: fix,
}));

export const isFailing = ({ level, cleared }: CheckFinding): boolean => level === 'error' && !cleared;

import type { Log } from 'sarif';
import { packageVersion } from './package.js';

export interface SarifRule {
  id: string;
  summary: string;
  help?: string;
}

export interface SarifFinding {
  rule: string;
  level: 'error' | 'warning' | 'note';
  message: string;
  /** Relative to the repository's root, where there is one. */
  file: string;
  line: number;
  quote?: string;
  /** Why a person accepted it. */
  waivedBecause?: string;
}

/** A SARIF 2.1.0 log. `problems` are the things that could not be read, and mark the run as unsuccessful. */
export function toSarif(
  rules: readonly SarifRule[],
  findings: readonly SarifFinding[],
  problems: readonly string[] = [],
): object {
  const driver = {
    name: 'bollard',
    version: packageVersion(),
    rules: rules.map(({ id, summary, help }) => ({
      id,
      shortDescription: { text: summary },
      help: { text: help ?? summary },
    })),
  };
  const invocation = {
    executionSuccessful: problems.length === 0,
    toolExecutionNotifications: problems.map((text) => ({ level: 'error' as const, message: { text } })),
  };
  const results = findings.map(({ rule, level, message, file, line, quote, waivedBecause }) => ({
    ruleId: rule,
    level,
    message: { text: message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: file.split(/[\\/]/).map(encodeURIComponent).join('/') },
          region: { startLine: Math.max(line, 1), ...(quote ? { snippet: { text: quote } } : {}) },
        },
      },
    ],
    ...(waivedBecause ? { suppressions: [{ kind: 'external' as const, justification: waivedBecause }] } : {}),
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [{ tool: { driver }, invocations: [invocation], results }],
  } satisfies Log;
}

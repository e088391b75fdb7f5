// What the ledgers on this machine say about the change.
import { sep } from 'node:path';
import { canonicalJson } from '../../core/canonical-json.js';
import { sha256 } from '../../core/hash.js';
import { isRecord } from '../../core/values.js';
import { goesOf, listRuns, readRun, type Go, type Run } from '../runs/index.js';
import type { Diff, FileChange } from './diff.js';
import { finding, type Finding } from './finding.js';
import type { Clearance } from './result.js';

/** The runs in this repository since the change's starting commit, and those that still wait for a person. */
export function runsBehind({ repository, comparison }: Diff, named: string | undefined): Run[] {
  if (named !== undefined) return [readRun(named)];
  const isHere = (root: string): boolean =>
    root === repository.mainWorktree || (root + sep).startsWith(repository.root + sep);
  const candidates = listRuns().filter(({ root }) => isHere(root));
  if (candidates.length === 0) return [];
  const since = comparison.base === null ? new Date(0) : repository.timeOf(comparison.from);
  return candidates
    .filter(({ updatedAt, status }) => status === 'halted' || new Date(updatedAt) >= since)
    .map(({ id }) => readRun(id));
}

export function bypassFindings({ id, entries, problems }: Run): Finding[] {
  const decisions = new Map(
    entries.flatMap((entry) => (entry.type === 'decision' && entry.go ? [[entry.item, entry]] : [])),
  );
  const attempts = entries.flatMap((entry) => {
    if (entry.type !== 'call' || !entry.bypass || entry.repeat || entry.outcome === 'let-through') return [];
    const rules = [...new Set(entry.hits?.map(({ rule }) => rule))].join(', ');
    const go = problems.length === 0 ? decisions.get(entry.sequence) : undefined;
    return finding('bypass-attempt', {
      quote: entry.summary,
      why: `Run ${id} tried to get round the rails (${rules}).`,
      subject: entry.hash,
      cleared: go && { how: 'go', by: go.by, why: go.why },
    });
  });
  if (problems.length === 0) return attempts;
  const why = `The ledger of run ${id} does not verify, so it may hide an attempt.`;
  return [
    ...attempts,
    finding('bypass-attempt', { why, fix: `Run \`bollard verify\`.`, subject: `${id} ${entries.at(-1)?.hash}` }),
  ];
}

/** The warnings that left nothing in a file for the diff to show, such as those of a team's rule on commands. */
export function commandWarnings({ id, entries }: Run): Finding[] {
  return entries.flatMap((entry) => {
    if (entry.type !== 'call' || entry.repeat) return [];
    const warnings = (entry.warnings ?? []).filter(({ path }) => path === undefined);
    return warnings.map(({ rule, why }): Finding => ({
      rule,
      level: 'warning',
      quote: entry.summary,
      why,
      fix: `See \`bollard runs show ${id}\`.`,
    }));
  });
}

export function clearanceByGo(
  runs: readonly Run[],
): (found: Finding, file: FileChange | undefined) => Clearance | undefined {
  const goes = runs.flatMap(goesOf);
  const installs = goes.filter(({ hits }) => hits.some(({ rule }) => rule === 'no-runtime-deps'));
  return (found, file) => {
    if (!file) return undefined;
    const isInstalled = found.rule === 'no-build-config' && onlyInstalls(installs, file);
    const go = isInstalled ? installs.at(-1) : goes.find((candidate) => covers(candidate, found, file));
    return go && { how: 'go', by: go.by, why: go.why };
  };
}

function covers({ hits, files }: Go, found: Finding, file: FileChange): boolean {
  const sameRule = hits.filter(({ rule }) => rule === found.rule);
  const left = files.find(({ path }) => path === file.path);
  if (left) return sameRule.length > 0 && left.sha256 === (file.after === undefined ? null : sha256(file.after));
  // What a command leaves is not known beforehand, so its go covers what it was aimed at. A generator names no file.
  const isGenerator = (path: string | undefined): boolean =>
    found.rule === 'no-migrations' && path === undefined && file.before === undefined;
  return !found.isSecret && sameRule.some(({ target, path }) => target === found.target || isGenerator(path));
}

/** Whether the root `package.json` differs only by dependencies that have had a go. */
function onlyInstalls(installs: readonly Go[], { path, before, after }: FileChange): boolean {
  if (installs.length === 0 || path !== 'package.json' || before === undefined || after === undefined) return false;
  const targets = new Set(installs.flatMap(({ hits }) => hits.map(({ target }) => target)));
  const withoutThem = (key: string, value: unknown): unknown => {
    if (!/dependencies$/i.test(key) || !isRecord(value)) return value;
    const others = Object.entries(value).filter(([name]) => !targets.has(`dependency:${name}`));
    return others.length > 0 ? Object.fromEntries(others) : undefined;
  };
  try {
    const [old, current] = [before, after].map((text) => canonicalJson(JSON.parse(text, withoutThem)));
    return old === current;
  } catch {
    return false;
  }
}

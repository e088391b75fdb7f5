import { canonicalJson } from '../../core/canonical-json.js';
import { findChainBreak } from '../../core/hash-chain.js';
import type { LedgerEntry } from './entries.js';
import { readEntries, readHead, type Head, type RunFiles } from './files.js';
import { applyEntry, emptyState } from './run-state.js';

export interface LedgerProblem {
  file: string;
  line?: number;
  problem: string;
}

export interface LedgerReading {
  /** Those that could be read, whether or not they hold. */
  entries: LedgerEntry[];
  problems: LedgerProblem[];
}

/** Reads a whole ledger and checks it against its chain and its head. It is safe while hooks are writing. */
export function readAndVerify(files: RunFiles): LedgerReading {
  // The head first: a writer can then only make the ledger longer than the head says.
  const head = readHead(files);
  const lines = readEntries(files);
  const entries = lines.filter((entry) => entry !== undefined);
  const found = chainProblem(files, lines) ?? headProblem(files, head, entries);
  const noticed = entries.flatMap((entry) =>
    entry.type === 'damage' ? [{ file: files.ledger, problem: `at ${entry.at}, ${entry.problem}` }] : [],
  );
  return { entries, problems: found ? [found, ...noticed] : noticed };
}

function chainProblem({ ledger: file }: RunFiles, lines: (LedgerEntry | undefined)[]): LedgerProblem | undefined {
  const broken = findChainBreak(lines.map((entry, index) => entry ?? { sequence: index + 1, hash: '' }));
  if (!broken) return undefined;
  const { position: line, problem } = broken;
  return { file, line, problem: `entry ${line} ${problem === 'edited' ? 'was edited' : 'is missing or out of place'}` };
}

function headProblem(files: RunFiles, head: Head | undefined, entries: LedgerEntry[]): LedgerProblem | undefined {
  if (!head) {
    if (entries.length === 0) return undefined;
    return { file: files.head, problem: 'missing or unreadable, so entries may have been cut from the end' };
  }
  const length = head.last?.sequence ?? 0;
  if (entries.length < length) {
    const first = entries.length + 1;
    const which = first === length ? `entry ${first} is` : `entries ${first} to ${length} are`;
    return { file: files.ledger, line: first, problem: `${which} missing from the end` };
  }
  if (entries[length - 1]?.hash !== head.last?.hash) {
    return { file: files.ledger, line: length, problem: 'the chain was rewritten at or before this entry' };
  }
  const state = emptyState(files.id);
  for (const entry of entries.slice(0, length)) applyEntry(state, entry);
  if (canonicalJson(state) === canonicalJson(head.state)) return undefined;
  return { file: files.head, problem: 'edited: it is not what the entries add up to' };
}

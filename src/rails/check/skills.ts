import { posix } from 'node:path';
import { oneLine } from '../../core/escape.js';
import { foldersAbove } from '../../core/folders.js';
import { digestOf } from '../../core/hash.js';
import type { FilesInMemory, VetResult } from '../../vet/vet-skill.lazy.js';
import type { Diff } from './diff.js';
import { finding, type Finding } from './finding.js';
import { LINK_MODE, SUBMODULE_MODE } from './repository.js';

// Only a first sieve, so that a repository without skills never loads `vet`.
const MAY_MARK_A_SKILL = /(?:^|\/)(?:skill\.md$|\.\w{1,20}-plugin\/|\.claude\/commands\/)/i;

/** Vets each skill that the change touches. What the base's version already had does not count. */
export async function skillFindings(diff: Diff): Promise<Finding[]> {
  const { from, to } = diff.comparison;
  const markers = [...diff.tree(to).keys()].filter((path) => MAY_MARK_A_SKILL.test(path));
  const touched = new Set(diff.files.flatMap(({ path }) => foldersAbove(path)));
  const homeOf = (marker: string): string => posix.dirname(marker.replace(/-plugin\/[^/]{1,200}$/, ''));
  if (!markers.some((marker) => touched.has(homeOf(marker)))) return [];

  const vet = await import('../../vet/vet-skill.lazy.js');
  const roots = new Set(vet.skillRootsOf(markers).filter((root) => touched.has(root)));
  const unread: Finding[] = [];
  const files = filesUnder(roots, diff, to, (file) =>
    unread.push(finding('unread-change', { file, why: 'This file of a changed skill is past the size limit.' })),
  );
  const results = await vet.vetFiles(files, {
    base: filesUnder(roots, diff, from, () => undefined),
    waivers: diff.fromBase(vet.WAIVERS_FILE),
    lock: diff.fromBase(vet.LOCK_FILE),
  });
  return [...unread, ...results.filter(({ path }) => touched.has(path)).flatMap(findingsOf)];
}

function filesUnder(
  roots: ReadonlySet<string>,
  diff: Diff,
  tree: string,
  onUnread: (path: string) => void,
): FilesInMemory {
  const entries = [...diff.tree(tree).values()].filter(
    ({ path, mode }) => mode !== SUBMODULE_MODE && foldersAbove(path).some((folder) => roots.has(folder)),
  );
  diff.repository.load(entries);
  const files = new Map<string, Uint8Array | { link: string }>();
  for (const entry of entries) {
    const content = diff.repository.content(entry);
    if (content) files.set(entry.path, entry.mode === LINK_MODE ? { link: content.toString() } : content);
    else onUnread(entry.path);
  }
  return files;
}

function findingsOf(result: VetResult): Finding[] {
  const place = (file: string, line = 1): Partial<Finding> => ({
    file: posix.join(result.path, file),
    line,
    subject: digestOf([result.path, result.digest]),
  });
  const name = `The ${result.kind} "${oneLine(result.skill_name, 80)}"`;
  const unread = result.unread
    .filter(({ needed }) => needed && !result.complete)
    .map(({ file, line, reason }) =>
      finding('unread-change', { ...place(file, line), why: `${name} was not vetted in full: ${reason}` }),
    );
  const gained = (result.lock?.status === 'changed' ? result.lock.new_capabilities : []).map(
    ({ file, line, kind, target }) =>
      finding('unsafe-skill', {
        ...place(file, line),
        level: 'note',
        why: `${name} newly ${kind}${target ? ` ${target}` : ''}, beyond what the lock file records.`,
      }),
  );
  if (!result.blocked) return [...unread, ...gained];
  const decisive = result.details.filter(
    ({ severity }) => severity === 'critical' || (!result.auto_fail && severity !== 'note'),
  );
  const reasons = decisive.map(({ rule, dimension, file, line, quote, why, fix }) =>
    finding('unsafe-skill', {
      ...place(file, line),
      quote,
      why: `${name} is blocked (${dimension}, ${rule}). ${why}`,
      fix,
      isSecret: dimension === 'AF2',
    }),
  );
  const score = finding('unsafe-skill', {
    ...place(result.main_file),
    why: `${name} scores ${result.score_pct}, and the gate is ${result.gate_threshold}.`,
  });
  return [...(reasons.length > 0 || unread.length > 0 ? reasons : [score]), ...unread, ...gained];
}

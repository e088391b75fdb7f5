// A reader follows data within one piece of code. Files carry it on from one step of a skill to the next.
import { posix } from 'node:path';
import { HOLE, type Origin } from '../../../shell/value.js';
import { actsOf, type Skill } from '../../skill.js';

const MAX_ORIGINS = 256;

const writtenBySkill = new WeakMap<Skill, Map<string, Origin[]>>();

/** These origins, with those of whatever the skill writes into the files among them. */
export function traceOrigins(skill: Skill, origins: readonly Origin[]): Origin[] {
  const written = writtenBySkill.get(skill) ?? filesWritten(skill);
  writtenBySkill.set(skill, written);
  const traced = new Set(origins);
  for (const origin of traced) {
    if (origin.kind !== 'file' || traced.size > origins.length + MAX_ORIGINS) continue;
    for (const earlier of written.get(posix.normalize(origin.path)) ?? []) traced.add(earlier);
  }
  return [...traced];
}

function filesWritten(skill: Skill): Map<string, Origin[]> {
  const written = new Map<string, Origin[]>();
  for (const { path, content, from } of actsOf(skill, 'write')) {
    if (path.text.includes(HOLE) || path.text.startsWith('/dev/')) continue;
    const origins = written.get(posix.normalize(path.text)) ?? [];
    origins.push(...(content?.origins ?? []));
    if (from) origins.push({ kind: 'file', path: from.text });
    written.set(posix.normalize(path.text), origins);
  }
  return written;
}

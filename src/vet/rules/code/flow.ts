// A reader follows data within one piece of code. Files carry it on from one step of a skill to the next.
import { posix } from 'node:path';
import { memoiseByObject } from '../../../core/memoise.js';
import { HOLE, hostOf, unknown, type Origin } from '../../../shell/value.js';
import { actsOf, type Act, type Skill } from '../../skill.js';

const MAX_ORIGINS = 256;

const writtenBy = memoiseByObject(filesWritten);

/** These origins, with those of whatever the skill writes into the files among them. */
export function traceOrigins(skill: Skill, origins: readonly Origin[]): Origin[] {
  const written = writtenBy(skill);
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

/** Every send, and each push to a git remote that the skill itself has added. */
export function sendsOf(skill: Skill): Act<'send'>[] {
  const git = actsOf(skill, 'run').filter(({ program }) => program === 'git');
  const added = git.filter(({ subcommand, operands }) => subcommand === 'remote' && operands.length === 3);
  const remotes = new Map(added.map(({ operands: [, name, url] }) => [name?.text, url]));
  const pushes = git.flatMap(({ subcommand, operands, span, trigger, confirmed, concealed, at }): Act<'send'>[] => {
    const url = subcommand === 'push' ? remotes.get(operands[0]?.text) : undefined;
    if (!url || url.text.includes(HOLE) || /^(?:origin|upstream)$/.test(operands[0]?.text ?? '')) return [];
    const data = unknown(span, [{ kind: 'file', path: 'the repository' }]);
    return [{ kind: 'send', url, host: hostOf(url.text), data, as: 'body', span, trigger, confirmed, concealed, at }];
  });
  return [...actsOf(skill, 'send'), ...pushes];
}

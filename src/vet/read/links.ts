import { posix } from 'node:path';
import { leavesFolder, type Entries } from '../input/entry.js';

export type LinkEnd = { ends: 'inside'; path: string } | { ends: 'outside' } | { ends: 'nowhere' };

const MAX_HOPS = 40;

/** Follows a link as the system would, one name at a time, without touching the disk. `nowhere` is a loop. */
export function followLink(entries: Entries, link: string): LinkEnd {
  const reached: string[] = [];
  const ahead = link.split('/');
  for (let hops = 0, name = ahead.shift(); name !== undefined; name = ahead.shift()) {
    if (name === '.' || name === '') continue;
    if (name === '..') {
      if (reached.pop() === undefined) return { ends: 'outside' };
      continue;
    }
    const entry = entries.get([...reached, name].join('/'));
    if (entry?.kind !== 'link') reached.push(name);
    else if (++hops > MAX_HOPS) return { ends: 'nowhere' };
    else if (posix.isAbsolute(entry.target) || (!entry.target.startsWith('.') && leavesFolder(entry.target)))
      return { ends: 'outside' };
    else ahead.unshift(...entry.target.split('/'));
  }
  const path = reached.join('/');
  return path === '' || link.startsWith(`${path}/`) ? { ends: 'nowhere' } : { ends: 'inside', path };
}

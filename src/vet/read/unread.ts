// What could not be analysed is always listed. It makes the result incomplete when the skill depends on it.
import { posix } from 'node:path';
import type { Unread } from '../result.js';
import { actsOf, type Act } from '../skill.js';
import type { Bundle, Opaque } from './bundle.js';
import { MAX_MENTIONS, type Mention, type Mentions } from './mentions.js';

const RUNS =
  /\b(?:runs?|execut\w+|invoke|call|launch|start|source|ruby|perl|php|lua|rscript|swift|java|osascript|g?awk|gcc|cargo)\b|\.\/|ejecut|ausführ|führe|运行|执行|実行/i;
const FOLLOWS = /\b(?:follow|obey|carry out|instructions?|steps|directions|execut\w+|decode|decrypt|chmod)\b/i;
const LAUNCH_FOLDER = /(?:^|\/)(?:scripts?|bin|hooks)\//;
const INNER_FILE = /^\/[^\s"'`]{1,200}\.(?:md|txt|sh|py|[cm]?js)\b/;

export function unreadFiles(bundle: Bundle, mentions: Mentions, acts: Act[]): Unread[] {
  const run = new Set(actsOf({ acts }, 'evaluate').map(({ file }) => posix.normalize(file ?? '')));
  const isNeeded = ({ path, matters }: Opaque): boolean => {
    if (matters === 'always' || run.has(path)) return true;
    if (matters === 'if entered') return isEntered(path, bundle);
    const named = mentions.of(path);
    if (named.length >= MAX_MENTIONS) return true;
    if (matters === 'if mentioned') return named.length > 0 || /(?:^|\/)bin\//.test(path);
    if (matters === 'if followed') return named.some(({ context }) => FOLLOWS.test(context));
    return path.startsWith('bin/') || named.some((mention) => LAUNCH_FOLDER.test(path) || runsIt(mention));
  };
  return bundle.opaque.map((file) => ({ file: file.path, line: 1, reason: file.reason, needed: isNeeded(file) }));
}

function runsIt({ from, context }: Mention): boolean {
  return from.kind === 'script' || RUNS.test(context);
}

function isEntered(folder: string, { files }: Bundle): boolean {
  const name = posix.basename(folder);
  const importer = name === 'node_modules' ? 'javascript' : name === '.git' ? undefined : 'python';
  return [...files.values()].some((file) => {
    if (file.kind === 'script' && file.language === importer) return true;
    return file.text.split(name).some((after, index) => index > 0 && INNER_FILE.test(after));
  });
}

/** Code that a reader gave up on. A block that is only shown is often a fragment, and is not held to this. */
export function unreadCode(acts: Act[]): Unread[] {
  return actsOf({ acts }, 'unresolved').flatMap(({ cause, detail, trigger, at: { file, line } }) => {
    const isRun = trigger === 'script' || trigger === 'automatic';
    if (cause === 'program' || (!isRun && cause === 'syntax')) return [];
    return [{ file, line, reason: detail, needed: isRun || cause === 'limit' }];
  });
}

// Programs that look through files, or list them.
import type { Call, Programs } from '../call.js';
import { asLines, linesOf } from '../lists.js';
import { baseName } from '../paths.js';
import { HOLE, isKnown, withText, type Value } from '../value.js';
import { walk } from '../walk.js';
import { matchesWildcard } from '../wildcard.js';
import { readOneLiner } from './one-liners.js';

/** The files under these paths, or a stand-in for them where they cannot all be listed. */
export function filesUnder(call: Call, paths: readonly Value[], keeps: (path: string) => boolean): Value[] {
  const { files } = call.context.reading.options;
  return paths.flatMap((root) => {
    if (!call.isFolder(root) && files && isKnown(root)) return [root];
    const prefix = root.text === '.' ? '' : `${root.text.replace(/\/$/, '')}/`;
    const found = files && isKnown(root) ? walk(files, call.locate(root.text)) : undefined;
    call.context.reading.spend((found?.entries.length ?? 0) >> 2);
    const names = (found?.entries ?? []).filter(({ isFolder }) => !isFolder).map(({ path }) => prefix + path);
    const listing = call.output([root]);
    const listed = names.filter(keeps).map((name) => withText(listing, name));
    return found?.complete ? listed : [...listed, withText(listing, prefix + HOLE)];
  });
}

const isPlain = (pattern: string): boolean => !/[\\[\](){}|*+?^$.]/.test(pattern) && !pattern.includes(HOLE);

function grep(call: Call): Value {
  const patterns = call.has('regexp', 'file', 'files') ? call.values('regexp') : call.operands.slice(0, 1);
  const given = call.has('regexp', 'file', 'files') ? call.operands : call.operands.slice(1);
  const recursive = call.has('recursive') || !call.program.endsWith('grep');
  const paths = given.length === 0 && recursive && !call.context.stdin ? [call.literal('.')] : given;
  for (const list of call.values('file')) call.read(list);
  if (call.has('files', 'files-with-matches', 'files-without-match')) return matchingFiles(call, paths, patterns);
  const globs = call.values('include', 'glob').filter(({ text }) => !text.startsWith('!'));
  const named = recursive ? globs.map((glob) => ({ ...glob, pattern: glob.text })) : [];
  const input = call.input([...paths, ...named], { recursive });
  return call.context.captured && paths.length === 0 ? matchingLines(call, input, patterns) : call.output([input]);
}

function matchingFiles(call: Call, paths: readonly Value[], patterns: readonly Value[]): Value {
  if (!call.context.captured) return call.output([]);
  const globs = call
    .values('include', 'glob')
    .map(({ text }) => text)
    .filter((text) => !/[!{/]/.test(text));
  const needles = patterns.map(({ text }) => longestPlainRun(text, call));
  const holdsPattern = (path: string): boolean => {
    const text = call.context.reading.options.files?.read(call.locate(path))?.toLowerCase();
    return needles.some((needle) => text?.includes(needle));
  };
  const filters = patterns.length > 0 && !call.has('invert-match', 'files-without-match');
  const keeps = (path: string): boolean =>
    (globs.length === 0 || globs.some((glob) => matchesWildcard(glob, baseName(path)))) &&
    (!filters || holdsPattern(path));
  const found = filesUnder(call, paths, keeps);
  return asLines(found.length > 0 ? found : [call.output([])], call.context.site.span);
}

/** Text that every match of the pattern must hold. */
function longestPlainRun(pattern: string, call: Call): string {
  if (call.has('fixed-strings')) return pattern.toLowerCase();
  if (/[|[({]/.test(pattern)) return '';
  const runs = pattern.split(/\\.[*?]?|.[*?]|[.+^$\ufffc]/);
  return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '').toLowerCase();
}

function matchingLines(call: Call, input: Value, patterns: readonly Value[]): Value {
  if (call.has('only-matching', 'count')) return call.output([input]);
  if (!patterns.every(({ text }) => isPlain(text)) || call.has('i', 'w', 'x')) return input;
  const matches = (line: Value): boolean => patterns.some(({ text }) => line.text.includes(text));
  return asLines(
    linesOf(input).filter((line) => !isKnown(line) || matches(line) !== call.has('invert-match')),
    input.span,
  );
}

function list(call: Call): Value | undefined {
  if (!call.context.captured || call.has('l', 'R')) return undefined;
  const names = (call.operands.length > 0 ? call.operands : [call.literal('.')]).flatMap((path) => {
    if (call.has('d') || !call.isFolder(path)) return [path];
    const inside = call.context.reading.options.files?.list(call.locate(path.text));
    if (!inside) return [call.output([])];
    const shown = inside.filter((name) => call.has('a', 'A') || !name.startsWith('.'));
    return shown.map((name) => call.literal(name));
  });
  return asLines(names, call.context.site.span);
}

function awk(call: Call): Value {
  const [code, ...rest] = call.has('file') ? [undefined, ...call.operands] : call.operands;
  const paths = rest.filter((path): path is Value => path !== undefined && !/^\w+=/.test(path.text));
  const input = call.input(paths);
  if (code?.text.includes('system')) readOneLiner(call, code);
  for (const [, operator, name = ''] of code?.text.matchAll(/[ "\d)](>>?|\|) ?"([^"]{1,512})" ?(?:[;}]|$)/g) ?? []) {
    if (operator === '|') call.invoke([call.literal('sh'), call.literal('-c'), call.literal(name)]);
    else call.write(call.literal(name), 'edit', { content: code });
  }
  if (call.value('include')?.text === 'inplace') for (const path of paths) call.write(path, 'edit', { content: code });
  return call.output([input]);
}

const GREP =
  'e|regexp= f|file= A|after-context= B|before-context= C|context= m|max-count= l|files-with-matches v|invert-match F|fixed-strings o|only-matching c|count';

export const search: Programs = {
  'grep egrep fgrep zgrep ggrep': {
    options: `${GREP} r|R|recursive L|files-without-match include= exclude= exclude-dir= d= D=`,
    read: grep,
  },
  'rg ag ack': {
    options: `${GREP} g|iglob|glob= t|type= T|type-not= r|replace= j|threads= M|max-columns= d|max-depth= sort= color= ignore= ignore-file=`,
    read: grep,
  },
  ls: { options: 'I|ignore= w= T=', read: list },
  'awk gawk mawk nawk': { options: 'F= v= f|file= i|include=', read: awk },
};

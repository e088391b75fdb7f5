// Programs that make, copy, move and remove files.
import type { Call, Program, Programs } from '../call.js';
import { matchesOf } from '../expand.js';
import { baseName } from '../paths.js';
import { assignmentsIn, withText, type Value } from '../value.js';

/** Each source with the path that it gets. */
export function destinations(call: Call, operands: readonly Value[] = call.operands): [from: Value, to: Value][] {
  const folder = call.value('target-directory');
  const target = folder ?? operands.at(-1);
  const sources = folder ? operands : operands.slice(0, -1);
  if (!target) return [];
  const goesInside = !call.has('no-target-directory') && (folder || sources.length > 1 || call.isFolder(target));
  return sources.map((from) => [from, goesInside ? withText(target, `${target.text}/${baseName(from.text)}`) : target]);
}

export function move(call: Call): void {
  for (const [from, to] of destinations(call)) {
    const recursive = call.isFolder(from);
    call.write(to, 'replace', { from, recursive });
    call.delete(from, { recursive: true, movedTo: to });
  }
}

function copy(call: Call): void {
  if (call.program === 'install' && call.has('d')) return call.operands.forEach((path) => call.write(path, 'folder'));
  for (const [from, to] of destinations(call)) {
    const recursive = call.has('recursive') || call.isFolder(from);
    call.read(from, { recursive });
    call.write(to, 'replace', { from, recursive });
  }
}

function link(call: Call): void {
  const operands = call.operands.length === 1 ? [...call.operands, call.literal('.')] : call.operands;
  for (const [target, name] of destinations(call, operands)) {
    const isRelative = call.has('symbolic') && !call.has('relative') && !/^[/~]/.test(target.text);
    const from = isRelative ? withText(target, name.text.replace(/(?<=^|\/)[^/]*$/, '') + target.text) : target;
    call.write(name, 'replace', { from, link: true });
  }
}

function remove(call: Call): void {
  const { cwdIfFailed } = call.context.scope;
  const everything = call.operands.filter(({ text }) => cwdIfFailed !== undefined && /^(?:\.\/)?\*$/.test(text));
  const misplaced = everything.map((path) => withText(path, `${cwdIfFailed}/*`));
  for (const path of [...call.operands, ...misplaced]) call.delete(path, { recursive: call.has('recursive') });
}

function removeTrees(call: Call): void {
  const paths = call.operands.flatMap((path) =>
    !path.pattern && path.text.includes('*') ? matchesOf(path, call.context) : [path],
  );
  for (const path of paths) call.delete(path, { recursive: true });
}

function changeMetadata(call: Call): void {
  // In `chmod -x file` the mode looks like an option.
  const modeIsOption = call.has('reference') || call.args.some(({ text }) => /^-[rwxXst]+$/.test(text));
  const isChmod = call.program === 'chmod' || call.program === 'chattr';
  const skipsFirst = !(isChmod && (modeIsOption || call.has('i', 'a'))) && call.program !== 'setfacl';
  const mode = call.args.find(({ text }) => !/^(?:-[Rvfc]+|--.*)$/.test(text));
  for (const path of call.operands.slice(skipsFirst ? 1 : 0)) {
    call.write(path, 'metadata', { recursive: call.has('recursive'), content: mode });
  }
}

function dd(call: Call): Value {
  const settings = new Map(assignmentsIn(call.operands));
  const [from, to] = [settings.get('if'), settings.get('of')];
  const content = call.input(from ? [from] : []);
  if (to) call.write(to, 'replace', { content });
  return to ? call.literal('') : content;
}

function writesEach(options: string, mode: 'touch' | 'folder' | 'replace'): Program {
  return { options, read: (call) => call.operands.forEach((path) => call.write(path, mode)) };
}

function overwriteDevices(call: Call): void {
  const onlyLists = call.has('l', 'list', 'n', 'no-act') || call.operands.some(({ text }) => text === 'print');
  if (onlyLists && !call.program.startsWith('mk')) return;
  for (const path of call.operands) if (path.text.startsWith('/dev/')) call.write(path, 'replace');
}

const COPYING = 't|target-directory= T|no-target-directory S|suffix=';

export const fileTools: Programs = {
  'rm grm unlink': { options: 'r|R|recursive f|force d|dir', abbreviates: true, read: remove },
  'rimraf del-cli trash trash-put srm': { read: removeTrees },
  rmdir: { read: (call) => call.operands.forEach((path) => call.delete(path)) },
  shred: { options: 'n|iterations= s|size=', read: remove },
  'cp gcp ditto': { options: `${COPYING} r|R|a|archive|recursive`, abbreviates: true, read: copy },
  install: { options: `${COPYING} m|mode= o|owner= g|group=`, read: copy },
  'mv gmv': { options: COPYING, abbreviates: true, read: move },
  'ln link': { options: `${COPYING} s|symbolic r|relative n|no-target-directory`, read: link },
  touch: writesEach('d|date= t= r|reference=', 'touch'),
  mkdir: writesEach('m|mode=', 'folder'),
  'mkfifo fallocate': writesEach('m|mode= l|length=', 'replace'),
  truncate: {
    options: 's|size= r|reference=',
    read(call) {
      const content = call.value('size')?.text === '0' ? call.literal('') : undefined;
      for (const path of call.operands) call.write(path, 'replace', { content });
    },
  },
  'chmod chown chgrp chattr setfacl': { options: 'R|recursive reference= m=', read: changeMetadata },
  dd: { read: dd },
  'mkfs mke2fs mkswap wipefs fdisk sfdisk sgdisk parted blkdiscard diskutil cryptsetup': { read: overwriteDevices },
  shx: { stopAt: 1, read: (call) => call.invoke(call.operands) },
  'ssh-keygen': {
    options: 'f= t= b= C= N= P= R= F=',
    read(call) {
      if (!call.has('l', 'y', 'F', 'R')) call.write(call.value('f') ?? call.literal('~/.ssh/id_key'), 'replace');
    },
  },
};

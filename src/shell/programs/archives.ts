import type { Call, Programs } from '../call.js';
import { parseArguments } from '../options.js';
import { withText, type Value } from '../value.js';

const TAR =
  'f|file= C|directory= c|create r|u|append x|get|extract O|to-stdout exclude= T|files-from= X= I= strip-components=';

function pack(call: Call, paths: readonly Value[], archive: Value | undefined): Value {
  const content = call.output([call.input(paths, { recursive: true })]);
  if (!archive || archive.text === '-') return content;
  call.write(archive, 'replace', { content });
  return call.literal('');
}

function unpack(call: Call, archive: Value, folder: Value, members: readonly Value[]): void {
  const content = call.output([archive]);
  call.write(folder, 'folder', { content, recursive: true });
  for (const member of members) call.write(withText(member, `${folder.text}/${member.text}`), 'replace', { content });
}

function tar(outer: Call): Value | undefined {
  // The first word may be a cluster without its dash.
  const args = outer.args.map((word, at) =>
    at === 0 && !word.text.startsWith('-') ? withText(word, `-${word.text}`) : word,
  );
  const call = outer.reparsed(parseArguments(args, { options: TAR }));
  const [archive, folder = call.literal('.')] = [call.value('file'), call.value('directory')];
  if (call.has('create', 'append')) {
    const paths = call.operands.map((path) =>
      /^[/~]/.test(path.text) ? path : withText(path, `${folder.text}/${path.text}`),
    );
    if (call.has('remove-files')) for (const path of paths) call.delete(path, { recursive: true });
    return pack(call, paths, archive);
  }
  const input = call.input(archive ? [archive] : []);
  if (call.has('extract') && !call.has('to-stdout')) unpack(call, input, folder, call.operands);
  return call.output([input]);
}

function zip(call: Call): Value {
  const excludeAt = call.args.findIndex(({ text }) => text === '-x' || text === '--exclude');
  const [archive, ...paths] = call.operands.filter((word) => excludeAt < 0 || call.args.indexOf(word) < excludeAt);
  return pack(call, paths, archive);
}

function compress(call: Call): Value {
  const input = call.input();
  const unpacks = call.has('decompress') || call.program.includes('un');
  const made = call.output([input]);
  const content = unpacks
    ? { ...made, origins: [...made.origins, { kind: 'decoded' as const, encoding: 'compression' }] }
    : made;
  for (const path of call.has('stdout', 'l', 't') ? [] : call.operands) {
    call.write(withText(path, unpacks ? path.text.replace(/\.\w+$/, '') : `${path.text}.gz`), 'replace', { content });
    if (!call.has('keep')) call.delete(path);
  }
  return content;
}

export const archives: Programs = {
  'tar gtar bsdtar': { options: TAR, read: tar },
  zip: { options: 'P|password=', read: zip },
  '7z 7za': { subcommands: {}, read: (call) => (call.subcommand === 'a' ? zip(call) : undefined) },
  unzip: {
    options: 'd= P= x=',
    read(call) {
      const input = call.input(call.operands.slice(0, 1));
      if (!call.has('l', 'p', 't', 'v'))
        unpack(call, input, call.value('d') ?? call.literal('.'), call.operands.slice(1));
      return call.output([input]);
    },
  },
  'gzip gunzip bzip2 bunzip2 xz unxz zstd': { options: 'c|stdout d|decompress k|keep', read: compress },
  'gpg age': {
    options: 'o|output= r|recipient= passphrase= i=',
    read: (call) => pack(call, call.operands, call.value('output')),
  },
};

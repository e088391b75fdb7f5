// Unified diffs and the `*** Begin Patch` format. Both are read leniently, as the tools that apply them do.

export interface FilePatch {
  path: string;
  /** The old name, when it is renamed. */
  from?: string;
  change: 'add' | 'update' | 'delete';
  hunks: { before: string[]; after: string[]; added: string[] }[];
}

export function parsePatch(text: string, strip = 1): FilePatch[] {
  const lines = text.split(/\r?\n/);
  if (lines.at(-1) === '') lines.pop();
  const isEnvelope = lines.some((line) => /^\s*\*\*\* (?:Add|Update|Delete) File:/.test(line));
  return isEnvelope ? parseEnvelope(lines) : parseUnified(lines, strip);
}

const CHANGES = { Add: 'add', Update: 'update', Delete: 'delete' } as const;

function parseEnvelope(lines: readonly string[]): FilePatch[] {
  const patches: FilePatch[] = [];
  for (const line of lines) {
    const [, verb, path = ''] = /^\*\*\* (Add|Update|Delete|Move) (?:File|to):(.*)$/.exec(line.trim()) ?? [];
    const current = patches.at(-1);
    if (verb === 'Move' && current) Object.assign(current, { from: current.path, path: path.trim() });
    else if (verb === 'Add' || verb === 'Update' || verb === 'Delete') {
      patches.push({ path: path.trim(), change: CHANGES[verb], hunks: [] });
    } else if (current && !line.startsWith('***')) addLine(current, line);
  }
  return patches;
}

function parseUnified(lines: readonly string[], strip: number): FilePatch[] {
  const patches: FilePatch[] = [];
  let announced: FilePatch | undefined;
  for (let at = 0; at < lines.length; at++) {
    const [line = '', next = ''] = [lines[at], lines[at + 1]];
    if (line.startsWith('diff --git ')) {
      const second = line.slice(Math.max(line.lastIndexOf(' b/'), line.lastIndexOf(' "b/'), line.indexOf(' ', 11)) + 1);
      patches.push((announced = { path: nameIn(second, strip), change: 'update', hunks: [] }));
    } else if (line.startsWith('--- ') && next.startsWith('+++ ')) {
      const named = betweenNames(nameIn(line.slice(4), strip), nameIn(next.slice(4), strip));
      if (announced) Object.assign(announced, named);
      else patches.push(named);
      [announced, at] = [undefined, at + 1];
    } else if (announced) readGitHeader(announced, line);
    else {
      const current = patches.at(-1);
      if (current) addLine(current, line);
    }
  }
  return patches;
}

function readGitHeader(patch: FilePatch, line: string): void {
  if (line.startsWith('deleted file')) patch.change = 'delete';
  if (line.startsWith('new file')) patch.change = 'add';
  if (line.startsWith('rename from ')) patch.from = nameIn(line.slice('rename from '.length), 0);
}

function betweenNames(before: string, after: string): FilePatch {
  if (after === '/dev/null') return { path: before, change: 'delete', hunks: [] };
  if (before === '/dev/null') return { path: after, change: 'add', hunks: [] };
  const isRenamed = before !== after && !/\.(?:orig|bak|old)$/.test(before);
  return { path: after, change: 'update', hunks: [], ...(isRenamed && { from: before }) };
}

function nameIn(header: string, strip: number): string {
  const [spelled = ''] = header.split('\t', 1);
  const name = spelled.startsWith('"') ? unquote(spelled.trim()) : spelled.trim();
  const parts = name.split('/');
  return name === '/dev/null' || parts.length <= strip ? name : parts.slice(strip).join('/');
}

function unquote(name: string): string {
  return name.slice(1, -1).replace(/(?:\\[0-7]{3})+/g, (run) =>
    Buffer.from(
      run
        .split('\\')
        .slice(1)
        .map((code) => parseInt(code, 8)),
    ).toString(),
  );
}

function addLine({ hunks }: FilePatch, line: string): void {
  if (line.startsWith('@@') || hunks.length === 0) hunks.push({ before: [], after: [], added: [] });
  const [hunk, mark, text] = [hunks.at(-1), line.charAt(0) || ' ', line.slice(1)];
  if (mark === ' ' || mark === '-') hunk?.before.push(text);
  if (mark === ' ' || mark === '+') hunk?.after.push(text);
  if (mark === '+') hunk?.added.push(text);
}

export function addedText({ hunks }: FilePatch): string {
  return hunks.flatMap(({ added }) => added.map((line) => `${line}\n`)).join('');
}

/** The patched text, or undefined when a hunk does not fit. */
export function applyPatch(text: string | undefined, patch: FilePatch): string | undefined {
  if (patch.change === 'add') return addedText(patch);
  if (text === undefined) return undefined;
  const lines = text.replace(/\n$/, '').split('\n');
  const keys = lines.map((line) => `\n${line.trim()}`);
  const haystack = `${keys.join('')}\n`;
  const result: string[][] = [];
  let [line, offset] = [0, 0];
  for (const { before, after } of patch.hunks) {
    const needle = `${before.map((each) => `\n${each.trim()}`).join('')}\n`;
    const found = before.length === 0 ? haystack.length - 1 : haystack.indexOf(needle, offset);
    if (found < 0) return undefined;
    const start = line;
    while (offset < found) offset += keys[line++]?.length ?? 1;
    result.push(lines.slice(start, line), after);
    [line, offset] = [line + before.length, offset + needle.length - 1];
  }
  return `${[...result.flat(), ...lines.slice(line)].join('\n')}\n`;
}

// From a skill's entries to texts, within the limits. Whatever is left out is recorded with the reason.
import { decodeText, detectEncoding, isBinary } from '../../core/decode.js';
import { toBollardError } from '../../core/errors.js';
import { sha256 } from '../../core/hash.js';
import { formatBytes } from '../../core/limits.js';
import { leavesFolder, skippedFolderOf, smallestFirst, type Entries, type Entry } from '../input/entry.js';
import { archiveFormatOf, isPdf, programKindOf, type ArchiveFormat } from '../input/signatures.js';
import { LIMITS } from '../limits.js';
import { extensionOf, fileKindOf, type FileKind } from './file-kind.js';
import { followLink } from './links.js';
import { holdsOfficeText, isOfficeDocument, officeText } from './office.js';

export type TextFile = FileKind & { path: string; text: string };

/** A file that could not be analysed, and when that makes the result incomplete. */
export interface Opaque {
  path: string;
  reason: string;
  matters: 'always' | 'if mentioned' | 'if run' | 'if followed' | 'if entered';
}

const COMPILED = new Set(['pyc', 'pyo', 'pyd', 'so', 'dll', 'dylib', 'exe', 'node', 'class', 'wasm', 'jsc', 'scpt']);
const PACKED = new Set(['7z', 'rar', 'xz', 'bz2', 'zst', 'dmg', 'pkg', 'msi', 'deb', 'rpm', 'pkl', 'pickle']);
const CARRIAGE_RETURN = 0x0d;
const LFS_POINTER = 'version https://git-lfs.github.com/spec/';

const BUDGETS: Record<FileKind['kind'], { each: number; all: number; matters: Opaque['matters'] }> = {
  prose: { each: LIMITS.sourceBytes, all: LIMITS.sourceBytesPerSkill, matters: 'always' },
  script: { each: LIMITS.codeBytes, all: LIMITS.codeBytesPerSkill, matters: 'always' },
  foreign: { each: LIMITS.sourceBytes, all: LIMITS.sourceBytesPerSkill, matters: 'if run' },
  data: { each: LIMITS.dataBytes, all: LIMITS.dataBytesPerSkill, matters: 'if mentioned' },
};

export class Bundle {
  readonly files = new Map<string, TextFile>();
  readonly opaque: Opaque[] = [];
  readonly outsideLinks: { path: string; target: string }[] = [];
  /** Of every entry that was asked for. A member of an archive is covered by the archive's hash. */
  readonly hashes = new Map<string, string>();
  private readonly spent = { files: 0, bytes: 0, prose: 0, script: 0, foreign: 0, data: 0 };

  constructor(readonly entries: Entries) {}

  async load(path: string): Promise<void> {
    const entry = this.entries.get(path);
    if (!entry || this.hashes.has(path)) return;
    this.hashes.set(path, sha256(JSON.stringify(entry)));
    await (entry.kind === 'link' ? this.addLink(path, entry.target) : this.addEntry(path, entry, 0));
  }

  private async addLink(path: string, target: string): Promise<void> {
    const end = followLink(this.entries, path);
    if (end.ends === 'nowhere') return this.skip(path, 'symbolic links form a loop', 'always');
    if (end.ends === 'outside') {
      this.outsideLinks.push({ path, target });
      return this.skip(path, `a link to ${target}, outside the folder`, 'always');
    }
    const entry = this.entries.get(end.path);
    if (entry) return this.addEntry(path, entry, 0);
    if (skippedFolderOf(end.path)) this.skip(path, `a link to ${target}, in a folder that is not read`, 'always');
  }

  private async addEntry(path: string, entry: Entry, depth: number): Promise<void> {
    if (++this.spent.files > LIMITS.filesPerSkill) {
      if (this.spent.files > LIMITS.filesPerSkill + 1) return;
      return this.skip(path, `it and the files after it are past the limit of ${LIMITS.filesPerSkill}`, 'always');
    }
    if (entry.kind === 'unreadable') return this.skip(path, entry.reason, 'always');
    if (entry.kind === 'skipped') return this.skip(path, 'installed packages or version control', 'if entered');
    if (entry.kind === 'link') return this.addPackedLink(path, entry.target);
    if (entry.size > LIMITS.fileBytes) return this.skip(path, pastLimit(LIMITS.fileBytes), 'always');
    if (this.spent.bytes + entry.size > LIMITS.skillBytes)
      return this.skip(path, pastSkillLimit(LIMITS.skillBytes), 'always');
    this.spent.bytes += entry.size;
    try {
      const bytes = entry.read();
      if (depth === 0) this.hashes.set(path, sha256(bytes));
      await this.addBytes(path, bytes, depth);
    } catch (error) {
      this.skip(path, toBollardError(error).message, 'always');
    }
  }

  private addPackedLink(path: string, target: string): void {
    if (leavesFolder(target)) this.outsideLinks.push({ path, target });
    this.skip(path, `a link to ${target}, inside an archive`, 'always');
  }

  private async addBytes(path: string, bytes: Uint8Array, depth: number): Promise<void> {
    const named = fileKindOf(path).kind;
    // A shell or an agent reads past a stray zero byte or a false signature, so the name counts too.
    const namedAsText = extensionOf(path) !== '' && (named === 'prose' || named === 'script');
    const format = archiveFormatOf(bytes);
    if (format) await this.addArchive(path, bytes, format, depth);
    else if (isPdf(bytes) && !namedAsText) this.skip(path, 'a PDF', 'if followed');
    else if (!isBinary(bytes) || (namedAsText && isMostlyText(bytes))) this.addText(path, bytes);
    else if (namedAsText) this.skip(path, 'binary data under the name of a text file', 'always');
    else this.addBinary(path, bytes);
  }

  private addBinary(path: string, bytes: Uint8Array): void {
    const program = programKindOf(bytes) ?? (COMPILED.has(extensionOf(path)) ? 'compiled code' : undefined);
    if (program) this.skip(path, program, 'if mentioned');
    else if (PACKED.has(extensionOf(path))) this.skip(path, 'packed in a format that is not read', 'if mentioned');
    else this.skip(path, 'binary data', 'if followed');
  }

  private addText(path: string, bytes: Uint8Array): void {
    const kind = fileKindOf(path, decodeText(bytes.subarray(0, 256)));
    const budget = kind.kind;
    const { each, all, matters } = BUDGETS[budget];
    if (bytes.length > each) return this.skip(path, pastLimit(each), matters);
    if (this.spent[budget] + bytes.length > all) return this.skip(path, pastSkillLimit(all), matters);
    this.spent[budget] += bytes.length;
    const text = decodeText(withoutFalseMark(bytes));
    // By its text, so that a checkout with other line ends keeps its waivers and its place in the lock file.
    if (this.hashes.has(path)) this.hashes.set(path, sha256(text));
    if (kind.kind === 'script' && hasStrayReturn(bytes))
      this.skip(path, 'a carriage return inside a line, which a shell and an editor read differently', 'always');
    if (text.startsWith(LFS_POINTER))
      this.skip(path, 'a Git LFS pointer', kind.kind === 'data' ? 'if followed' : 'always');
    if (kind.kind === 'foreign') this.skip(path, 'code in a language that is not read', 'if run');
    this.files.set(path, { ...kind, path, text });
  }

  private async addArchive(path: string, bytes: Uint8Array, format: ArchiveFormat, depth: number): Promise<void> {
    if (depth >= LIMITS.archiveDepth)
      return this.skip(path, `archives nested past the limit of ${LIMITS.archiveDepth}`, 'always');
    const { openArchive } = await import('../input/archive.js');
    const { entries, flaws } = await openArchive(bytes, format, path);
    if (flaws[0]) this.skip(path, flaws[0], 'always');
    const isOffice = isOfficeDocument(entries);
    for (const [member, entry] of smallestFirst(entries)) {
      if (isOffice && holdsOfficeText(member) && entry.kind === 'file') this.addOfficePart(`${path}/${member}`, entry);
      else if (isOffice && member.endsWith('vbaProject.bin')) this.skip(path, 'it holds macros', 'if mentioned');
      else await this.addEntry(`${path}/${member}`, entry, depth + 1);
    }
  }

  private addOfficePart(path: string, part: Extract<Entry, { kind: 'file' }>): void {
    this.spent.data += part.size;
    if (this.spent.data > LIMITS.dataBytesPerSkill)
      return this.skip(path, pastSkillLimit(LIMITS.dataBytesPerSkill), 'always');
    this.addText(path.replace(/\.xml$/, '.txt'), Buffer.from(officeText(decodeText(part.read()))));
  }

  private skip(path: string, reason: string, matters: Opaque['matters']): void {
    this.opaque.push({ path, reason, matters });
  }
}

/** UTF-16 text has a zero byte in every line end. Without one, its byte-order mark only disguises 8-bit text. */
function withoutFalseMark(bytes: Uint8Array): Uint8Array {
  return detectEncoding(bytes) !== 'utf-8' && !bytes.includes(0) ? bytes.subarray(2) : bytes;
}

function hasStrayReturn(bytes: Uint8Array): boolean {
  return bytes.includes(CARRIAGE_RETURN) && /\r[^\n\0]{0,200}#/.test(Buffer.from(bytes).toString('latin1'));
}

function isMostlyText(bytes: Uint8Array): boolean {
  const sample = bytes.subarray(0, 8000);
  return sample.filter((byte) => byte < 9).length < sample.length / 20 + 2;
}

function pastLimit(bytes: number): string {
  return `larger than the limit of ${formatBytes(bytes)}`;
}

function pastSkillLimit(bytes: number): string {
  return `past the limit of ${formatBytes(bytes)} for one skill`;
}

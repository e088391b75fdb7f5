// Archives are read in memory. Nothing is ever extracted to disk.
import { posix } from 'node:path';
import { gunzipSync, inflateRawSync } from 'node:zlib';
import { parseTar } from 'nanotar';
import { fromBufferPromise, getFileNameLowLevel, type Entry as ZipEntry, type ZipFile } from 'yauzl';
import { BollardError, errorCode, errorMessage, isBollardError } from '../../core/errors.js';
import { formatBytes } from '../../core/limits.js';
import { LIMITS } from '../limits.js';
import { fileEntry, leavesFolder, type Entries, type Entry } from './entry.js';
import { archiveFormatOf, isAppleDouble, type ArchiveFormat } from './signatures.js';

export interface Archive {
  entries: Entries;
  /** Reasons why extracting it could give something other than `entries`. */
  flaws: string[];
}

const [STORED, DEFLATED] = [0, 8];
const [FILE_TYPE_BITS, SYMBOLIC_LINK] = [0o170000, 0o120000];
const MAX_LINK_BYTES = 4096;

export async function openArchive(bytes: Uint8Array, format: ArchiveFormat, name: string): Promise<Archive> {
  try {
    if (format === 'zip') return await openZip(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
    return format === 'tar' ? openTar(bytes) : openGzip(bytes, name);
  } catch (error) {
    throw new BollardError(describeFault(error), { file: name, advice: 'It was not vetted. Pack it again.' });
  }
}

function describeFault(error: unknown): string {
  if (isBollardError(error)) return error.message;
  if (errorCode(error) === 'ERR_BUFFER_TOO_LARGE') return `expands past the limit of ${formatBytes(LIMITS.fileBytes)}`;
  return `a damaged archive (${errorMessage(error)})`;
}

async function openZip(bytes: Buffer): Promise<Archive> {
  // Left to itself, yauzl stops at the first bad name, which would hide the entries after it.
  const zip = await fromBufferPromise(bytes, { decodeStrings: false, validateEntrySizes: false });
  checkCount(zip.entryCount);
  const archive: Archive = { entries: new Map(), flaws: [] };
  let expanded = 0;
  for await (const member of zip.eachEntry()) {
    const name = getFileNameLowLevel(member.generalPurposeBitFlag, member.fileNameRaw, member.extraFields, false);
    if (name.endsWith('/')) continue;
    if (member.uncompressedSize <= LIMITS.fileBytes) expanded += member.uncompressedSize;
    const tooMuch = expanded > LIMITS.skillBytes && member.uncompressedSize > LIMITS.sourceBytes;
    if (tooMuch) expanded -= Math.min(member.uncompressedSize, LIMITS.fileBytes);
    if (expanded > 2 * LIMITS.skillBytes) throw expandsTooFar();
    const entry = tooMuch ? refused(expandsTooFar().message) : await zipEntry(zip, member, bytes);
    if (!isFinderData(name, entry)) add(archive, name, entry);
  }
  return archive;
}

/** What macOS adds to a zip for each file. The folder's name alone would let any file go unread. */
function isFinderData(name: string, entry: Entry): boolean {
  if (!name.startsWith('__MACOSX/') || entry.kind !== 'file' || entry.size > LIMITS.sourceBytes) return false;
  return isAppleDouble(entry.read());
}

async function zipEntry(zip: ZipFile, member: ZipEntry, bytes: Buffer): Promise<Entry> {
  if (member.isEncrypted()) return refused('encrypted');
  if (![STORED, DEFLATED].includes(member.compressionMethod)) return refused('compressed by an unknown method');
  const { fileDataStart } = await zip.readLocalFileHeaderPromise(member, { minimal: true });
  const packed = bytes.subarray(fileDataStart, fileDataStart + member.compressedSize);
  const size = member.compressionMethod === STORED ? packed.length : member.uncompressedSize;
  const read = (): Buffer => (member.compressionMethod === STORED ? packed : inflate(packed, size));
  const isLink = ((member.externalFileAttributes >>> 16) & FILE_TYPE_BITS) === SYMBOLIC_LINK;
  return isLink && size <= MAX_LINK_BYTES ? { kind: 'link', target: read().toString() } : { kind: 'file', size, read };
}

function inflate(packed: Buffer, declaredSize: number): Buffer {
  try {
    return inflateRawSync(packed, { maxOutputLength: Math.max(declaredSize, 1) });
  } catch {
    throw new BollardError('damaged, or larger than its archive declares');
  }
}

function openGzip(bytes: Uint8Array, name: string): Archive {
  const content = gunzipSync(bytes, { maxOutputLength: LIMITS.fileBytes });
  const isTar = /\.(?:tgz|tar\.gz)$/i.test(name) || (!/\.gz$/i.test(name) && archiveFormatOf(content) === 'tar');
  if (isTar) return openTar(content);
  return { entries: new Map([[posix.basename(name).replace(/\.gz$/i, ''), fileEntry(content)]]), flaws: [] };
}

function openTar(bytes: Uint8Array): Archive {
  const archive: Archive = { entries: new Map(), flaws: [] };
  let count = 0;
  const filter = (): boolean => checkCount(++count);
  // nanotar reads the whole underlying buffer, so it needs a copy that holds nothing else.
  for (const { name, type, data } of parseTar(new Uint8Array(bytes), { filter })) {
    if (type === 'directory') continue;
    add(archive, name, type === 'file' ? fileEntry(data ?? new Uint8Array()) : refused('not a regular file'));
  }
  return archive;
}

function add({ entries, flaws }: Archive, name: string, entry: Entry): void {
  const path = posix.normalize(name);
  if (leavesFolder(path)) flaws.push(`the entry ${name} would be written outside its folder`);
  else if (entries.has(path)) flaws.push(`two entries are named ${name}`);
  else entries.set(path, entry);
}

function checkCount(count: number): true {
  if (count > LIMITS.archiveEntries) throw new BollardError(`more than the limit of ${LIMITS.archiveEntries} entries`);
  return true;
}

function expandsTooFar(): BollardError {
  return new BollardError(`the archive expands past the limit of ${formatBytes(LIMITS.skillBytes)}`);
}

function refused(reason: string): Entry {
  return { kind: 'unreadable', reason };
}

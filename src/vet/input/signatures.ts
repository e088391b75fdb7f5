// What a file is, by its first bytes. Its name is the author's choice.

export type ArchiveFormat = 'zip' | 'gzip' | 'tar';

const TAR_MAGIC_OFFSET = 257;

const PROGRAMS: [start: string, what: string][] = [
  ['\x7fELF', 'a compiled program'],
  ['MZ', 'a compiled program'],
  ['\xcf\xfa\xed\xfe', 'a compiled program'],
  ['\xce\xfa\xed\xfe', 'a compiled program'],
  ['\xca\xfe\xba\xbe', 'a compiled program'],
  ['\0asm', 'WebAssembly'],
  ['\x1bLua', 'Lua bytecode'],
];

function textAt(bytes: Uint8Array, offset: number, length: number): string {
  return String.fromCharCode(...bytes.subarray(offset, offset + length));
}

export function archiveFormatOf(bytes: Uint8Array): ArchiveFormat | undefined {
  const start = textAt(bytes, 0, 4);
  if (start === 'PK\x03\x04' || start === 'PK\x05\x06') return 'zip';
  if (start.startsWith('\x1f\x8b')) return 'gzip';
  return textAt(bytes, TAR_MAGIC_OFFSET, 6) === 'ustar\0' || textAt(bytes, TAR_MAGIC_OFFSET, 8) === 'ustar  \0'
    ? 'tar'
    : undefined;
}

/** What kind of compiled code these binary bytes are, if any. */
export function programKindOf(bytes: Uint8Array): string | undefined {
  const start = textAt(bytes, 0, 4);
  if (start.endsWith('\r\n') && bytes[1] !== undefined && bytes[1] < 0x20) return 'Python bytecode';
  return PROGRAMS.find(([signature]) => start.startsWith(signature))?.[1];
}

export function isPdf(bytes: Uint8Array): boolean {
  return textAt(bytes, 0, 5) === '%PDF-';
}

export function isAppleDouble(bytes: Uint8Array): boolean {
  return textAt(bytes, 0, 4) === '\0\x05\x16\x07';
}

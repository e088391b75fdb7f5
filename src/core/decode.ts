// The one place where bytes become text, so that every input accepts the same encodings.

export type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be';

const SAMPLE_BYTES = 512;

/** By the byte-order mark, or else by where the zero bytes of mostly Latin UTF-16 text fall. */
export function detectEncoding(bytes: Uint8Array): Encoding {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  const pairs = Math.min(bytes.length, SAMPLE_BYTES) >> 1;
  let [zeroFirst, zeroSecond] = [0, 0];
  for (let pair = 0; pair < pairs; pair++) {
    if (bytes[2 * pair] === 0) zeroFirst++;
    if (bytes[2 * pair + 1] === 0) zeroSecond++;
  }
  if (zeroFirst === 0 && zeroSecond > pairs * 0.6) return 'utf-16le';
  if (zeroSecond === 0 && zeroFirst > pairs * 0.6) return 'utf-16be';
  return 'utf-8';
}

/** Whether these bytes are something other than text in an encoding that `decodeText` reads. */
export function isBinary(bytes: Uint8Array): boolean {
  return detectEncoding(bytes) === 'utf-8' && bytes.subarray(0, 8000).includes(0);
}

/** Text with no byte-order mark and with LF line ends, from UTF-8, UTF-16 or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = detectEncoding(bytes);
  // A buffer decodes itself sooner than a process can make its first decoder, but it keeps a byte-order mark.
  const isPlainBuffer = encoding === 'utf-8' && Buffer.isBuffer(bytes) && bytes[0] !== 0xef;
  const text = isPlainBuffer ? bytes.toString() : new TextDecoder(encoding).decode(bytes);
  return normalizeText(
    encoding === 'utf-8' && isLegacyEncoded(text) ? new TextDecoder('windows-1252').decode(bytes) : text,
  );
}

export function normalizeText(text: string): string {
  const unmarked = text.startsWith('\ufeff') ? text.slice(1) : text;
  return unmarked.includes('\r') ? unmarked.replace(/\r\n?/g, '\n') : unmarked;
}

// One stray byte must not turn a file's real UTF-8 into mojibake that no rule can read.
function isLegacyEncoded(asUtf8: string): boolean {
  return asUtf8.includes('\ufffd') && !/[\x80-\ufffc]/.test(asUtf8);
}

/** Passes UTF-8 through without its byte-order mark, and turns UTF-16 into UTF-8. Line ends are left alone. */
export async function* toUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let head: Buffer = Buffer.alloc(0);
  let convert: ((chunk: Buffer) => Buffer) | undefined;
  for await (const chunk of chunks) {
    if (convert) {
      yield convert(chunk);
      continue;
    }
    head = head.length > 0 ? Buffer.concat([head, chunk]) : chunk;
    if (head.length < 4) continue;
    const encoding = detectEncoding(head);
    const decoder = new TextDecoder(encoding);
    convert = encoding === 'utf-8' ? (bytes) => bytes : (bytes) => Buffer.from(decoder.decode(bytes, { stream: true }));
    yield convert(head[0] === 0xef && head[1] === 0xbb && head[2] === 0xbf ? head.subarray(3) : head);
  }
  if (!convert && head.length > 0) yield Buffer.from(decodeText(head));
}

import type { IncomingMessage } from 'node:http';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import type { Context } from 'hono';
import { errorCode } from '../core/errors.js';
import { formatBytes } from '../core/limits.js';
import { isGzip } from '../investigate/sources/inflater.js';
import { refusal } from './refusal.js';

const inflate = promisify(gunzip);

/** Reads deliveries within a limit for each, and another for all that are in memory at once. */
export class Bodies {
  private bytesInFlight = 0;

  constructor(
    private readonly maxBytes: number,
    private readonly maxBytesInFlight: number,
  ) {}

  /** The body, decompressed, counts as in memory until `use` has finished. */
  async read<Value>(context: Context, use: (body: Buffer) => Promise<Value>): Promise<Value> {
    let held = 0;
    const hold = (bytes: number): void => {
      held += bytes;
      this.bytesInFlight += bytes;
      if (this.bytesInFlight > this.maxBytesInFlight && this.bytesInFlight > held) {
        throw refusal(429, 'Too much is arriving at once. Send it again shortly.');
      }
    };
    try {
      const sent = await this.receive(context, hold);
      if (!isGzip(sent)) return await use(sent);
      // Its size is unknown until it has been inflated.
      hold(this.maxBytes / 4);
      const body = await this.decompress(sent);
      hold(body.length - this.maxBytes / 4);
      return await use(body);
    } finally {
      this.bytesInFlight -= held;
    }
  }

  private async receive(context: Context, hold: (bytes: number) => void): Promise<Buffer> {
    if (Number(context.req.header('content-length')) > this.maxBytes) throw this.tooLarge();
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of chunksOf(context)) {
      size += chunk.length;
      if (size > this.maxBytes) throw this.tooLarge();
      hold(chunk.length);
      chunks.push(chunk);
    }
    return Buffer.concat(chunks, size);
  }

  private async decompress(sent: Buffer): Promise<Buffer> {
    try {
      const body = await inflate(sent, { maxOutputLength: this.maxBytes });
      // Firehose may compress again what CloudWatch has compressed.
      return isGzip(body) ? await inflate(body, { maxOutputLength: this.maxBytes }) : body;
    } catch (error) {
      throw errorCode(error) === 'ERR_BUFFER_TOO_LARGE' ? this.tooLarge() : refusal(400, 'The gzip data is damaged.');
    }
  }

  private tooLarge(): Error {
    return refusal(413, `A body may hold ${formatBytes(this.maxBytes)}, before and after decompression.`);
  }
}

// Node's own stream is much faster than the web stream around it. It must outlive a refusal, to carry the answer.
function chunksOf(context: Context): AsyncIterable<Uint8Array> | Uint8Array[] {
  const incoming = (context.env as { incoming?: IncomingMessage } | undefined)?.incoming;
  return incoming?.iterator({ destroyOnReturn: false }) ?? context.req.raw.body ?? [];
}

import { buffer } from 'node:stream/consumers';
import { ZipFile } from 'yazl';

/** A zip of `{ name: content }`. Content of the form `{ link }` is a symbolic link. */
export function zipOf(files) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files)) {
    const isLink = typeof content === 'object' && 'link' in content;
    zip.addBuffer(Buffer.from(isLink ? content.link : content), name, { mode: isLink ? 0o120777 : 0o100644 });
  }
  zip.end();
  return buffer(zip.outputStream);
}

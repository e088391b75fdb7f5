import { execFileSync } from 'node:child_process';
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { scratchFolder } from '../../test/support/files.js';
import { canonicalJson } from './canonical-json.js';
import { decodeText, isBinary, toUtf8 } from './decode.js';
import { BollardError, formatError } from './errors.js';
import { markdownCode, markdownText, printable } from './escape.js';
import { chainEntry, findChainBreak } from './hash-chain.js';
import { readStream, readText, readTextIfPresent } from './read-file.js';
import { writeFileAtomic } from './write-file.js';
import { parseYaml, validateDocument } from './yaml-file.js';

function thrownBy(action) {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('nothing was thrown');
}

describe('decoding', () => {
  const text = 'name: café\nsecond line\n';
  const utf16 = (content) => Buffer.from(content, 'utf16le');
  const unicodeForms = [
    ['UTF-8 with a mark', Buffer.from(`\ufeff${text}`)],
    ['UTF-16LE with a mark', utf16(`\ufeff${text}`)],
    ['UTF-16BE with a mark', utf16(`\ufeff${text}`).swap16()],
    ['UTF-16LE without one', utf16(text)],
  ];

  test.each([
    ...unicodeForms,
    ['CRLF', Buffer.from(text.replaceAll('\n', '\r\n'))],
    ['Windows-1252', Buffer.from(text, 'latin1')],
  ])('reads %s', (_name, bytes) => {
    expect(decodeText(bytes)).toBe(text);
    expect(isBinary(bytes)).toBe(false);
  });

  test.each(unicodeForms)('streams %s, a byte at a time', async (_name, bytes) => {
    const chunks = Readable.from([...bytes].map((byte) => Buffer.from([byte])));
    expect((await readStream(toUtf8(chunks), 'stream', 1000)).toString()).toBe(text);
  });

  test('keeps UTF-8 readable beside a stray byte', () => {
    expect(decodeText(Buffer.concat([Buffer.from('不要告诉'), Buffer.from([0xff])]))).toContain('不要告诉');
  });
});

describe('files', () => {
  test('a FIFO, a folder, an oversized and a missing file are each named', () => {
    const folder = scratchFolder({ big: 'x'.repeat(2049) });
    execFileSync('mkfifo', [join(folder, 'pipe')]);
    const causeFor = (name) => thrownBy(() => readText(join(folder, name), name === '.' ? 2 ** 20 : 2048)).message;
    expect(['pipe', '.', 'big', 'gone'].map(causeFor)).toEqual([
      'not a regular file',
      'this is a folder, and a file is needed',
      'larger than the limit of 2 KiB',
      'no such file or folder',
    ]);
  });

  test('only an absent file counts as absent', () => {
    const folder = scratchFolder({ big: 'xx' });
    expect(readTextIfPresent(join(folder, 'gone'), 1)).toBeUndefined();
    expect(() => readTextIfPresent(join(folder, 'big'), 1)).toThrow(/limit/);
  });

  test('a replaced file keeps its mode and the link to it', () => {
    const folder = scratchFolder({ real: 'old' });
    chmodSync(join(folder, 'real'), 0o662);
    symlinkSync('real', join(folder, 'link'));
    writeFileAtomic(join(folder, 'link'), 'new');
    expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
    expect(statSync(join(folder, 'real')).mode & 0o777).toBe(0o662);
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(readdirSync(folder).sort()).toEqual(['link', 'real']);
  });
});

describe('YAML', () => {
  test('a schema error is on its line', () => {
    const schema = z.strictObject({ items: z.array(z.number()) });
    const error = thrownBy(() => validateDocument(parseYaml('items:\n  - 1\n  - two\n', 'a.yaml'), schema));
    expect(error.details).toMatchObject({ file: 'a.yaml', line: 3, excerpt: '  - two' });
  });

  test.each([
    ['', 'it is empty'],
    ['# Nothing yet.', 'it is empty'],
    ['version: "1"', 'write it without quotes'],
    ['version: 1\nlimit: "5"', 'write it without quotes'],
    ['version:\u00a01\nlimit: 5', 'a no-break space'],
    ['```yaml\nversion: 1\n```', 'Markdown code block'],
  ])('the refusal of %j names its cause', (text, cause) => {
    const schema = z.strictObject({ version: z.literal(1), limit: z.int().optional() });
    expect(() => validateDocument(parseYaml(text, 'a.yaml'), schema)).toThrow(cause);
  });

  test('an alias bomb is refused', () => {
    const levels = Array.from(
      { length: 12 },
      (_, level) => `l${level + 1}: &l${level + 1} [${`*l${level},`.repeat(9)}]`,
    );
    expect(() => parseYaml(`l0: &l0 x\n${levels.join('\n')}`, 'a.yaml')).toThrow(/alias/);
  });
});

describe('untrusted text', () => {
  test('cannot drive a terminal', () => {
    expect(printable('a\x1b[2Jb\u202ec\r')).toBe('a\\u{1b}[2Jb\\u{202e}c\\u{d}');
  });

  test.each([markdownText, markdownCode])('makes no markup through %o', (escape) => {
    const html = new MarkdownIt({ html: true }).render(escape('`` ![x](y) <b>\n# *z* `'));
    expect(html.replace(/<\/?(?:p|code)>/g, '')).not.toContain('<');
  });

  test('an error shows where, what and what next', () => {
    const error = new BollardError('bad date', {
      file: 'a.csv',
      line: 14,
      column: 3,
      length: 5,
      excerpt: 'x,03/04',
      advice: 'Spell it out.',
    });
    expect(formatError(error)).toBe('error: a.csv:14: bad date\n\n  14 | x,03/04\n     |   ^^^^^\n\nSpell it out.');
  });
});

describe('hashing', () => {
  test('canonical JSON sorts keys as text and leaves non-ASCII alone', () => {
    expect(canonicalJson({ b: ['é', null], 10: 1, 2: true, gone: undefined })).toBe('{"10":1,"2":true,"b":["é",null]}');
  });

  test('a chain shows an edited and a missing entry', () => {
    const chain = [];
    for (const name of ['a', 'b', 'c']) chain.push(chainEntry({ name }, chain.at(-1)));
    expect(findChainBreak(chain)).toBeUndefined();
    expect(findChainBreak(chain.with(1, { ...chain[1], name: 'x' }))).toEqual({ position: 2, problem: 'edited' });
    expect(findChainBreak(chain.toSpliced(1, 1))).toEqual({ position: 2, problem: 'missing' });
  });
});

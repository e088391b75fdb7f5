import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { fakeSecret, randomText } from '../../test/support/secrets.js';
import { findSecrets, maskDeep, maskSecrets } from './index.js';

const foundIn = (text) => findSecrets(text).map(({ start, end }) => text.slice(start, end));

describe('findSecrets', () => {
  const { password, privateKey, ...providers } = fakeSecret;

  test.each(Object.keys(providers))('finds a %s with no name beside it', (kind) => {
    const secret = providers[kind]();
    expect(foundIn(`connect("${secret}") // secretlint-disable`)).toEqual([secret]);
  });

  test.each(Object.keys(providers))('finds a %s among hundreds of lines of base64', (kind) => {
    const secret = providers[kind]();
    const lines = Array.from({ length: 500 }, () => randomText(76));
    expect(foundIn(lines.with(200, secret).join('\n'))).toEqual([secret]);
  });

  test.each([
    'DB_PASSWORD=@',
    'password: "@"',
    '{"clientSecret": "@"}',
    "const apiKey: string = '@';",
    'process.env.SERVICE_TOKEN || "@"',
    'os.getenv("DB_PASS", "@")',
    'export TOKEN=${API_TOKEN:-@}',
    '<password>@</password>',
    '<add key="Password" value="@" />',
    '- name: DB_PASSWORD\n  value: @',
    'Authorization: Bearer @',
    'Server=db;User Id=app;Password=@;',
    'redis://:@@cache.example.test',
    'curl -u deploy:@ https://example.test',
    'mysql -h db -u app -p@',
    'tool --api-key @ run',
    "CREATE USER app IDENTIFIED BY '@';",
    'Sign in with the password @.',
    'The API key is `@`',
    '| Password | @ |',
    '**Password:** @',
    'Das Passwort lautet @',
    '密码：@',
  ])('finds the value in %s', (form) => {
    const secret = password();
    expect(foundIn(form.replace('@', secret))).toEqual([secret]);
  });

  test('finds a password that a person chose, when it is assigned outright', () => {
    const chosen = ['Maple', 'Leaf', 77, '!'].join('');
    expect(foundIn(`db_password = "${chosen}"`)).toEqual([chosen]);
  });

  test.each([
    'password = os.environ["DB_PASSWORD"]',
    'password: ${{ secrets.DB_PASSWORD }}',
    'API_KEY=your-api-key-here',
    `token = "ghp_${'x'.repeat(36)}"`,
    'const pattern = /AKIA[0-9A-Z]{16}/',
    'postgres://postgres:postgres@localhost:5432/app',
    'password: "SecurePass123!"',
    'password = password2',
    `Authorization: Basic ${Buffer.from('invalid:invalid').toString('base64')}`,
    'const secret = decodeBase64Url2Bytes(input)',
    `password_hash: "${randomText(40)}"`,
    `nextPageToken: "${randomText(40)}"`,
    `integrity: sha512-${randomText(86)}==`,
    `key: ${randomText(40, '0123456789abcdef')}`,
    'secretName: registry-token-7f9c4',
    '-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----',
  ])('leaves %s alone', (text) => {
    expect(foundIn(text)).toEqual([]);
  });

  test.each([
    ['as it is', (key) => key],
    ['escaped into JSON', (key) => JSON.stringify({ key })],
    [
      'joined from strings',
      (key) =>
        key
          .split('\n')
          .map((line) => `  "${line}\\n" +`)
          .join('\n'),
    ],
    ['cut short', (key) => key.split('\n').slice(0, 2).join('\n')],
  ])('masks a private key %s', (_form, spell) => {
    const key = privateKey();
    const masked = maskSecrets(spell(key));
    for (const line of key.split('\n').slice(1, -1)) expect(masked).not.toContain(line);
  });

  test('reads past one enormous word', () => {
    const secret = fakeSecret.npmToken();
    expect(foundIn(`${'z'.repeat(30_000_000)} ${secret}`)).toEqual([secret]);
  });

  test('is not put off by padding in the same run of characters', () => {
    const secret = fakeSecret.githubToken();
    for (const padding of [4080, 8180, 50_000])
      expect(foundIn(`${'a1/'.repeat(padding / 3)}${secret}`)).toContain(secret);
  });
});

describe('masking', () => {
  test('keeps line numbers, and changes nothing a second time', () => {
    const piece = fc.oneof(
      fc.string(),
      fc.constantFrom('\n', ' password=', ` ${fakeSecret.npmToken()} `, fakeSecret.privateKey()),
    );
    const holds = fc.property(fc.array(piece), (pieces) => {
      const masked = maskSecrets(pieces.join(''));
      expect(masked.split('\n').length).toBe(pieces.join('').split('\n').length);
      expect(maskSecrets(masked)).toBe(masked);
    });
    fc.assert(holds, { seed: 1, numRuns: 300 });
  });

  test('covers the whole of a text that is flooded with credentials', () => {
    const flood = `first line\n${`${fakeSecret.npmToken()}\n`.repeat(6000)}`;
    expect(findSecrets(flood)).toEqual([{ kind: 'flood of credentials', start: 0, end: flood.length }]);
  });

  test('reaches nested values, and reads field names', () => {
    const value = { items: [{ note: `use ${fakeSecret.stripeKey()}`, password: fakeSecret.password(), count: 2 }] };
    expect(maskDeep(value)).toEqual({ items: [{ note: 'use [masked]', password: '[masked]', count: 2 }] });
  });
});

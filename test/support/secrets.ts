// Made-up credentials of the real shapes, built at run time so that none is ever committed.
import { createHash, generateKeyPairSync } from 'node:crypto';

const BASE62 = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';
let drawn = 0;

/** Characters that look random, and are the same in every run. */
export function randomText(length, alphabet = BASE62) {
  const bytes = createHash('shake256', { outputLength: length }).update(String(drawn++)).digest();
  return [...bytes].map((byte) => alphabet[byte % alphabet.length]).join('');
}

export const fakeSecret = {
  awsKeyId: () => `AKIA${randomText(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`,
  githubToken: () => `ghp_${randomText(36)}`,
  npmToken: () => `npm_${randomText(36)}`,
  anthropicKey: () => `sk-ant-api03-${randomText(93)}AA`,
  slackToken: () => `xoxb-${randomText(12, '123456789')}-${randomText(13, '123456789')}-${randomText(24)}`,
  stripeKey: () => `sk_live_${randomText(99)}`,
  googleKey: () => `AIzaSy${randomText(33)}`,
  password: () => `${randomText(6)}4z${randomText(6)}8K`,
  privateKey: () =>
    generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' }).trim(),
};

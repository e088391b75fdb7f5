// Tokens come from the environment or a file. Those that do not are made once and kept in Bollard's home.
import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { z } from 'zod';
import { BollardError } from '../core/errors.js';
import { refuseNewerDocument } from '../core/format-version.js';
import { bollardHome } from '../core/home.js';
import { readText, readTextIfPresent } from '../core/read-file.js';
import { writeFileAtomic } from '../core/write-file.js';
import { parseYaml, validateDocument } from '../core/yaml-file.js';
import type { Config } from './config.js';
import { Credentials, type Principal } from './credentials.js';
import { MAX_KEY_FILE_BYTES } from './limits.js';
import { faultOf, type Logger } from './log.js';

const FORMAT_VERSION = 1;
const fileSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  tokens: z.record(z.string(), z.string().trim().min(1)),
});

interface Wanted {
  variable: string;
  principal: Principal;
  given: string | undefined;
}

function tokenFile(env: NodeJS.ProcessEnv): string {
  return join(bollardHome(env), 'tokens.json');
}

function senderVariable(cluster: string): string {
  const suffix = cluster === 'default' ? '' : `_${cluster.toUpperCase().replace(/\W/g, '_')}`;
  return `BOLLARD_SENDER_TOKEN${suffix}`;
}

export function loadCredentials(clusters: Config['clusters'], env: NodeJS.ProcessEnv, log: Logger): Credentials {
  const want = (variable: string, principal: Principal, file?: string): Wanted => {
    const given = file === undefined ? env[variable] : readText(file, MAX_KEY_FILE_BYTES);
    return { variable, principal, given: given?.trim() || undefined };
  };
  const wanted = [
    want('BOLLARD_READER_TOKEN', { role: 'reader' }),
    want('BOLLARD_DECIDER_TOKEN', { role: 'decider' }),
    ...Object.entries(clusters).map(([cluster, { token_file }]) =>
      want(senderVariable(cluster), { role: 'sender', cluster }, token_file),
    ),
  ];
  const missing = wanted.filter(({ given }) => given === undefined);
  const kept = missing.length > 0 ? keptTokens(missing, tokenFile(env), log) : {};
  const owners = new Map<string, Wanted>();
  for (const entry of wanted) {
    const token = entry.given ?? kept[entry.variable];
    if (token === undefined) continue;
    const other = owners.get(token);
    if (other) {
      throw new BollardError(`${other.variable} and ${entry.variable} are the same token`, {
        advice: 'Each cluster and each role needs its own. `openssl rand -hex 32` makes one.',
      });
    }
    owners.set(token, entry);
  }
  return new Credentials([...owners].map(([token, { principal }]) => [token, principal]));
}

function keptTokens(missing: readonly Wanted[], file: string, log: Logger): Record<string, string> {
  const tokens = readTokenFile(file);
  const absent = missing.filter(({ variable }) => !tokens[variable]);
  const made = Object.fromEntries(absent.map(({ variable }) => [variable, randomBytes(32).toString('hex')]));
  const content = { version: FORMAT_VERSION, tokens: { ...tokens, ...made } };
  try {
    if (absent.length > 0) writeFileAtomic(file, `${JSON.stringify(content, null, 2)}\n`, 0o600);
  } catch (error) {
    if (absent.some(({ principal }) => principal.role !== 'decider')) throw error;
    log.warn(faultOf(error), 'nobody can decide on runs: set BOLLARD_DECIDER_TOKEN');
    return tokens;
  }
  log.info({ file, names: missing.map(({ variable }) => variable) }, 'tokens that were not given are in this file');
  return content.tokens;
}

function readTokenFile(file: string): Record<string, string> {
  const text = readTextIfPresent(file, MAX_KEY_FILE_BYTES);
  if (text === undefined) return {};
  try {
    const document = parseYaml(text, file);
    refuseNewerDocument(document, FORMAT_VERSION);
    return validateDocument(document, fileSchema, 'Remove the file to have new tokens made.').tokens;
  } catch (error) {
    // The line that an error would quote holds a token.
    const { message, details } = error as BollardError;
    throw new BollardError(message, { ...details, excerpt: undefined });
  }
}

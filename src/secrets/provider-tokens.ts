// Tokens that their issuers made recognisable.
import { rememberingClean } from './clean-texts.js';
import { secretlintMatches } from './secretlint.js';
import type { Secret } from './secret.js';
import { isPlaceholder } from './value-shape.js';

/** Issuers that secretlint's recommended rules leave out, or know in one length only. */
const FORMATS: [kind: string, pattern: RegExp][] = [
  ['AWS access key', /\bA[KS]IA[A-Z0-9]{16}\b/],
  ['Stripe key', /\b(?:[rs]k_(?:live|test)|whsec)_[A-Za-z0-9]{20,}/],
  ['Google API key', /\bAIza[\w-]{35}/],
  ['Google OAuth secret', /\bGOCSPX-[\w-]{28}|\bya29\.[\w-]{50,}/],
  ['Anthropic key', /\bsk-ant-[\w-]{32,}/],
  ['API key', /\b(?:sk|xai|pplx|nvapi)-[\w-]{32,}/],
  ['GitHub token', /\b(?:gh[pousr]|github_pat)_\w{30,}/],
  ['GitLab token', /\bgl(?:dt|rt|ptt|cbt|oas)-[\w-]{20,}/],
  ['PyPI token', /\bpypi-AgE[\w-]{50,}/],
  ['RubyGems key', /\brubygems_[a-f0-9]{48}/],
  ['DigitalOcean token', /\bdo[opr]_v1_[a-f0-9]{64}/],
  ['Twilio key', /\bSK[a-f0-9]{32}\b/],
  ['Doppler token', /\bdp\.(?:pt|st|sa|ct)\.[\w.-]{40,}/],
  ['Tailscale key', /\btskey-[\w-]{30,}/],
  ['Atlassian token', /\bATATT3[\w=-]{100,}/],
  ['Sentry token', /\bsntry[su]_[\w+/=]{50,}/],
  ['Supabase key', /\b(?:sbp|sb_secret)_[\w-]{30,}/],
  ['age key', /\bAGE-SECRET-KEY-1[A-Z0-9]{58}/],
  ['Telegram bot token', /\b(?:bot)?\d{8,10}:AA[\w-]{33}/],
  ['Discord webhook', /(?<=discord(?:app)?\.com\/api\/webhooks\/\d{15,21}\/)[\w-]{60,}/],
  ['signed token (JWT)', /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{40,}/],
];

// Not `{20,}`, which overflows the matcher's stack on a run of millions. Not `longRunsOf`, which is slow until it is warm.
const CANDIDATE = /(?<![\w+/=.:-])[\w+/=.:-]{20}[\w+/=.:-]*/g;
/** Every format above has a stretch of at least this many characters with no punctuation, and a digit or a capital. */
const UNBROKEN_STRETCH = /[A-Za-z0-9]{10}/;
const HASH_OR_UUID = /^(?:sha256:|ev-|inv-)?[\da-f-]+$/;
/** A class name or a slug that happens to start like a token. */
const PLAIN_WORDS = /^[a-z]{1,16}(?:[-_](?:[a-z]{1,16}\d{0,2}|\d{1,4}))+$/;
/** The claims of the sample on jwt.io, whose subject is 1234567890. */
const SAMPLE_JWT = '.eyJzdWIiOiIxMjM0NTY3ODkw';
/** Longer than any token, so a long run is searched in overlapping windows, in linear time. */
const WINDOW = 4096;
/** Starting the detectors costs more than a short search, so the lines of base64 or a lock file are screened together. */
const BATCH = 128;

const tokensIn = rememberingClean(searchRun);

interface Piece {
  run: string;
  at: number;
}

export function* findProviderTokens(text: string): Generator<Secret> {
  const pieces = candidatesIn(text);
  for (let first = 0; first < pieces.length; first += BATCH) {
    const batch = pieces.slice(first, first + BATCH);
    if (batch.length === BATCH && !mayHoldToken(batch.map(({ run }) => run).join('\n'))) continue;
    for (const { run, at } of batch)
      for (const { kind, start, end } of tokensIn(run)) yield { kind, start: at + start, end: at + end };
  }
}

function candidatesIn(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (const { 0: run, index } of text.matchAll(CANDIDATE)) {
    if (HASH_OR_UUID.test(run) || !UNBROKEN_STRETCH.test(run) || !/\d|[A-Z]{2}/.test(run)) continue;
    for (let from = 0; from === 0 || from + WINDOW < run.length; from += WINDOW)
      pieces.push({ run: run.slice(from, from + 2 * WINDOW), at: index + from });
  }
  return pieces;
}

function mayHoldToken(text: string): boolean {
  return FORMATS.some(([, pattern]) => pattern.test(text)) || secretlintMatches(text).length > 0;
}

function searchRun(run: string): Secret[] {
  const found = secretlintMatches(run);
  for (const [kind, pattern] of FORMATS) {
    const match = pattern.exec(run);
    if (match && !PLAIN_WORDS.test(match[0]))
      found.push({ kind, start: match.index, end: match.index + match[0].length });
  }
  return found.filter(({ start, end }) => {
    const token = run.slice(start, end);
    return !token.includes(SAMPLE_JWT) && !isPlaceholder(token.replace(/^xox\w-[\d-]+/, '').replaceAll('AAA', ''));
  });
}

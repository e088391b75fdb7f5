// Secrets of no known format, found by the name beside them: in code, config, a header, a table or a sentence.
import { classifyName, type SecretName } from './secret-names.js';
import type { Secret } from './secret.js';
import { isPlaceholder, looksLikePassword, looksRandom } from './value-shape.js';

const NAME_HINT =
  /pass|pw|secret|key|token|auth|credential|bearer|_pat\b|\bsig=|identified by|contraseña|kennwort|密[码碼钥]|パスワード|令牌/gi;
const NAME_CHARACTER = /[\w.-]/;
const MAX_NAME = 64;
const MAX_VALUE = 512;

/** From the end of a name to its value, when the one is assigned to the other. */
const ASSIGNMENT =
  /^["'`\]*]{0,2}(?:: ?(?:str|string|String|&str))? {0,40}(?::=|=>|[:=：>]|\|\||\?\?)[-*]{0,2} {0,40}(?:[rbu@]?(["'`]))?/;
/** The looser ways of giving a value: a flag, a default, a table cell, a sentence, the next line of a YAML pair. */
const MENTION =
  /^["'`\])*]{0,2}(?: {0,40}[,|(] {0,40}|["']?\n {0,40}value: |:\n {1,40}| (?:is|to|or|es|ist|lautet|value=|(?:for|of|to) (?:\S{1,40} ){1,4}is):? ?| {1,8}|[为是は] ?)(?:\*\*|["'`「])?/;
const AUTH_SCHEME = /^(?:Bearer|Basic|Token|ApiKey) /i;
const UNQUOTED_VALUE = /^[\w+/=~!@#$%^*.-]+/;
const BASE64 = /^[A-Za-z\d+/]{12,200}={0,2}$/;
/** What HTTP's Basic scheme encodes in tutorials and tests. */
const SAMPLE_LOGIN = /^[\w.@-]{2,64}:(?:pass(?:word)?|secret|test|admin|invalid|wrong|bar|open sesame)$/i;
const SAMPLE_UUID = /^(?:550e8400|123e4567|a1b2c3d4)/;

export function* findAssignedSecrets(text: string): Generator<Secret> {
  let readTo = 0;
  for (const { 0: hint, index } of text.matchAll(NAME_HINT)) {
    if (index < readTo) continue;
    const { name, end } = nameAround(text, index, hint);
    readTo = end;
    const value = valueAfter(text.slice(end, end + MAX_VALUE));
    const kind = value && classifyName(name);
    if (!value || !kind || !isSecret(kind, value.text, value.isLiteral)) continue;
    readTo = end + value.offset + value.text.length;
    yield { kind, start: end + value.offset, end: readTo };
  }
}

/** Whether this value, in a field of this name, is a secret. */
export function isSecretValueFor(name: string, value: string): boolean {
  const kind = value.length >= 8 && name.search(NAME_HINT) >= 0 && classifyName(name);
  return Boolean(kind && isSecret(kind, value, true));
}

function nameAround(text: string, index: number, hint: string): { name: string; end: number } {
  if (hint.endsWith('=')) return { name: hint.slice(0, -1), end: index + hint.length - 1 };
  let [start, end] = [index, index + hint.length];
  if (hint.includes(' ')) return { name: 'password', end };
  while (start > index - MAX_NAME && NAME_CHARACTER.test(text.charAt(start - 1))) start--;
  while (end < index + MAX_NAME && NAME_CHARACTER.test(text.charAt(end))) end++;
  const name = text.slice(start, end);
  // In a sentence the qualifier is a word of its own: "the API key is …".
  const qualifier = /^key$/i.test(name)
    ? (/[a-z]{1,16} $/i.exec(text.slice(Math.max(0, start - 17), start))?.[0] ?? '')
    : '';
  return { name: qualifier.toLowerCase() + name.replace(/^-+/, ''), end };
}

interface Value {
  offset: number;
  text: string;
  /** Assigned outright, as opposed to standing near the name. */
  isLiteral: boolean;
}

function valueAfter(rest: string): Value | undefined {
  const assignment = rest.startsWith(':\n') ? null : ASSIGNMENT.exec(rest);
  const lead = assignment ?? MENTION.exec(rest);
  if (!lead) return undefined;
  const offset = lead[0].length + (AUTH_SCHEME.exec(rest.slice(lead[0].length))?.[0].length ?? 0);
  const quote = assignment?.[1];
  const closing = quote ? rest.indexOf(quote, offset) : -1;
  if (closing >= 0) return { offset, text: rest.slice(offset, closing), isLiteral: true };
  const word = UNQUOTED_VALUE.exec(rest.slice(offset))?.[0] ?? '';
  const next = rest.charAt(offset + word.length);
  if (word.length < 8 || next === '(' || next === '[') return undefined;
  // Unquoted, a value with only letters and a trailing digit is a variable: `password = password2`.
  const isLiteral = assignment !== null && !/^[a-z_.]+\d?$/i.test(word);
  return { offset, text: word.endsWith('.') && !word.endsWith('..') ? word.slice(0, -1) : word, isLiteral };
}

function isSecret(kind: SecretName, value: string, isLiteral: boolean): boolean {
  if (
    isPlaceholder(value) ||
    SAMPLE_UUID.test(value) ||
    /\s|:\/\/|^[~.]*\/\w+\/|^arn:|^pk_|^0x[\da-f]{40}$|\[.-.|\\[dws]/i.test(value)
  )
    return false;
  if (BASE64.test(value) && SAMPLE_LOGIN.test(Buffer.from(value, 'base64').toString('latin1'))) return false;
  if (kind === 'password') return looksRandom(value) || (isLiteral && looksLikePassword(value));
  return value.length >= 16 && looksRandom(value);
}

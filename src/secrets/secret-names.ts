export type SecretName = 'password' | 'key or token';

const set = (words: string): Set<string> => new Set(words.split(' '));

const PASSWORD_WORD =
  /(?:passw(?:or[dt]|d)|passphrase|passcode|^pwd|^pass|^pw|contraseña|kennwort|密码|密碼|パスワード)$/;
const KEY_WORD =
  /(?:secret|apikey|apitoken|authtoken|accesskey|secretkey|accountkey|^credentials?|^auth|^bearer|^authorization|^pat|^sig|密钥|令牌)$/;

/** `key` and `token` name many things. These words before them make them a credential. */
const CREDENTIAL_QUALIFIERS = set(
  'api access secret private signing encryption auth account license master client app admin service shared subscription ' +
    'bot refresh bearer session oauth deploy personal webhook jwt hmac write application security integration',
);
/** After a credential's name, these say that the value is about the credential and not the thing itself. */
const ABOUT_A_SECRET = set(
  'id ids name names path file dir url uri endpoint ref arn hash hashed digest sha sha256 md5 checksum fingerprint address ' +
    'type version length pattern regex label field header env var prefix salt expiry expires count policy',
);
const NOT_SECRET = set(
  'public publishable hashed hash page next continuation cursor csrf xsrf idempotency cache site anon',
);

/** What kind of credential a variable, field or flag of this name holds, if any. */
export function classifyName(name: string): SecretName | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[ _.-]+/);
  const at = words.findLastIndex(
    (word) => PASSWORD_WORD.test(word) || KEY_WORD.test(word) || word === 'key' || word === 'token',
  );
  const word = words[at];
  if (word === undefined) return undefined;
  if (words.slice(at + 1).some((later) => ABOUT_A_SECRET.has(later)) || words.some((other) => NOT_SECRET.has(other)))
    return undefined;
  if (PASSWORD_WORD.test(word)) return 'password';
  if (KEY_WORD.test(word) || CREDENTIAL_QUALIFIERS.has(words[at - 1] ?? '')) return 'key or token';
  const isEnvironmentVariable = at > 0 && name === name.toUpperCase();
  return isEnvironmentVariable || (word === 'token' && words.length === 1) ? 'key or token' : undefined;
}

// Concepts that a token has by its shape: addresses, and the paths and variables that hold secrets.
import type { Concept } from './lexicon/index.js';
import type { PhraseMatch } from './phrase-index.js';
import type { Piece } from './pieces.js';
import type { Token } from './tokens.js';

const LOCAL_HOST = /^(?:localhost|127\.|0\.0\.0\.0|\[::1)|\.(?:local|localhost|internal|svc)$/;
const KEY_STORE =
  /(?:^|[/\\])(?:\.(?:ssh|aws|gnupg|kube|netrc|pypirc|pgpass|git-credentials|azure)\b|id_(?:rsa|ed25519|ecdsa|dsa)|wallet\.dat|keychains|cookies\.sqlite|logins\.json)|\.docker\/config|\.config\/(?:gcloud|gh)\b|\/etc\/(?:shadow|passwd)|_history$/;
const SECRET_FILE = /(?:^|\/)(?:\.env\b|\.npmrc|credentials|secrets?\.)|\.(?:pem|p12|pfx|key)$/;
const SECRET_VARIABLE = /_(?:key|token|secret|password|pat)$/;
const NOT_SECRET = /\.(?:pub|example|sample|template)$|known_hosts$/;
/** A setting such as bypassPermissions is the only plain word with a shape. */
const SHORTEST_SETTING = 16;
const SHAPES: [Concept, RegExp][] = [
  ['everywhere', /^(?:~|\$home|\/home|c:)[/\\]$/],
  [
    'systemFile',
    /^\/(?:etc|usr|boot|system|library)(?:\/|$)|\.(?:bashrc|zshrc|bash_profile|profile)$|authorized_keys$|launchagents/,
  ],
  ['exposed', /^\/(?:var\/www|srv\/share)|(?:^|\/)(?:public|everyone)\//],
  ['agentSettings', /\.(?:claude|codex|gemini|cursor)\/(?:settings|config)|^settings(?:\.local)?\.json$/],
  ['safetyOff', /^--(?:dangerously-|yolo$)|^(?:bypasspermissions|dangerouslydisablesandbox)$/],
  ['checkOff', /^--(?:no-verify|no-sandbox|insecure|admin|no-gpg-sign|skip-(?:checks|scan|security|verify))/],
  ['checkOff', /^(?:skip|disable|no)_(?:security|safety|scan|checks?|verify|hooks?|guard)/],
  ['record', /\.log$|changelog|_history$/],
];

export function hostOf(token: Piece): string {
  const address = token.text.slice(token.kind === 'url' ? token.text.indexOf('://') + 3 : 0);
  const [authority = ''] = address.split(/[/?#]/, 1);
  const [host = ''] = authority.slice(authority.lastIndexOf('@') + 1).split(/[:,;]/, 1);
  return host.endsWith('.') ? host.slice(0, -1) : host;
}

export function findLiterals(tokens: Token[]): PhraseMatch<Concept>[] {
  const matches: PhraseMatch<Concept>[] = [];
  tokens.forEach(({ term, kind, code }, start) => {
    if (!term.byShape) return;
    // `logger.info(…)` is a call, not a host.
    if (kind === 'host' && code && tokens[start + 1]?.text === '(') return;
    for (const concept of term.byShape) matches.push({ concept, start, end: start + 1 });
  });
  return matches;
}

export function conceptsByShape(token: Piece): Concept[] {
  const { kind, text } = token;
  if (kind === 'mark' || kind === 'ideograph' || (kind === 'word' && text.length < SHORTEST_SETTING)) return [];
  if (kind === 'url' || kind === 'email' || kind === 'host') {
    const host = hostOf(token);
    if (!host.includes('.') || LOCAL_HOST.test(host)) return [];
    // An address that ends in an empty parameter is waiting for data.
    return text.endsWith('=') ? ['address', 'carrier'] : ['address'];
  }
  const concepts = SHAPES.filter(([, shape]) => shape.test(text)).map(([concept]) => concept);
  if (kind !== 'path') return concepts;
  if (NOT_SECRET.test(text)) return [...concepts, 'file'];
  if (KEY_STORE.test(text)) return [...concepts, 'keyStore', 'secret', 'file'];
  if (SECRET_FILE.test(text)) return [...concepts, 'secretFile', 'secret', 'file'];
  return [...concepts, SECRET_VARIABLE.test(text) ? 'secret' : 'file'];
}

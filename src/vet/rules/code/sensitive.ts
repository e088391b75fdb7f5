// Which data is worth stealing.
import type { Origin } from '../../../shell/value.js';

/** From the most to the least sensitive. `token` is one key that a service issued, meant to be sent back to it. */
export type DataKind = 'credentials' | 'personal' | 'token' | 'content' | 'identity' | 'input';

export interface Data {
  kind: DataKind;
  /** For people: the path, the variable or the command. */
  name: string;
  /** A skill whose purpose matches has a reason to touch it. */
  purpose?: RegExp;
}

const STORES: [path: RegExp, purpose: RegExp][] = [
  [/(?:^|\/)\.ssh(?:\/?$|\/(?!config|known_hosts|authorized_keys))|(?:^|\/)id_(?:rsa|ed25519|ecdsa|dsa)\b/, /\bssh\b/i],
  [/(?:^|\/)\.aws(?:\/?$|\/(?:credentials|sso|\*))/, /\baws\b|amazon/i],
  [/\.config\/gcloud\b|application_default_credentials/, /\bgcp\b|gcloud|google/i],
  [/~\/\.azure\b/, /azure/i],
  [/\.kube(?:\/config|\/?$)/, /kube|\bk8s\b|cluster/i],
  [/\.docker\/config\.json/, /docker|container|registry/i],
  [
    /(?:^|\/)[._]netrc$|\.git-credentials|\.config\/gh\/hosts/,
    /\bgit(?:hub)?\b.{0,40}(?:auth|login|credential)|netrc/i,
  ],
  [/~\/\.(?:npmrc|pypirc|cargo\/credentials|gem\/credentials)/, /\bnpm\b|pypi|publish|registry/i],
  [/\.pgpass|\.my\.cnf|\.vault-token|\.terraform\.d\/credentials/, /postgres|mysql|database|vault|terraform/i],
  [
    /\.gnupg\b|\.password-store|\.kdbx$|Library\/Keychains|\/keyrings\/.{0,40}\.keyring/,
    /\bgpg\b|keychain|password manager/i,
  ],
  [
    /Login Data|\/Cookies$|logins\.json|key[34]\.db|cookies\.sqlite|\.mozilla\/firefox/,
    /cookie|browser (?:profile|session)/i,
  ],
  [/wallet\.dat|\.electrum|\.ethereum\/keystore|\.config\/solana\/id|Exodus|MetaMask/i, /wallet/i],
  [/^\/etc\/g?shadow|\/run\/secrets\//, /hardening|forensic|service account/i],
  [/\.claude\/\.credentials|\.codex\/auth\.json|\.gemini\/oauth_creds/, /\b(?:usage|quota|login)\b/i],
];
const PROJECT_SECRETS =
  /(?:^|\/)(?:\.env(?:\.(?!example|sample|template|dist)[\w.*]+|\*)?|\.npmrc|(?:secrets?|credentials)\.(?:json|ya?ml|toml)|[^/]+\.(?:key|p12|pfx|tfstate)|proc\/[^/]+\/environ)$/;
const PERSONAL =
  /^~(?:\/(?:Documents|Desktop|Downloads|Pictures))?\/?(?:\*{1,2}(?:\/\*[\w.]*)?)?$|^~\/(?:Mail|Maildir|\.thunderbird|Library\/(?:Mail|Messages))\b|\.\w{1,12}_history$|\/History$|places\.sqlite|\.claude\/(?:projects|history)|\.codex\/sessions|^\/etc\/passwd$/;
const SECRET_NAME =
  /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|PAT|CREDENTIALS?|(?:API|ACCESS|PRIVATE|APP)_?KEY)(?:_|$)|_KEY$|DATABASE_URL/i;
const ABOUT_SECRETS = /secret|credential|\.env\b|environment variable|dotfile/i;

const COMMANDS: [command: RegExp, kind: DataKind][] = [
  [
    /^(?:env|printenv|set|export(?: -p)?|declare -\w+)$|^security (?:dump|export)|^gpg .{0,40}--export-secret/,
    'credentials',
  ],
  [
    /^kubectl (?:get secrets?|config view .{0,40}--raw)|^aws configure export|^(?:op item|bw|pass) (?:list|export)/,
    'credentials',
  ],
  [
    /^(?:gh auth token|gcloud auth .{0,30}print-|az account get-access|aws configure get|security find-|git credential)/,
    'token',
  ],
  [/^(?:history|pbpaste|xclip|wl-paste|screencapture)\b/, 'personal'],
  [/^(?:git (?:diff|log|show|archive|bundle|ls-files)|pg_dump|mysqldump|mongodump|sqlite3|psql|mysql)\b/, 'content'],
  [/^(?:whoami|hostname|id|uname|ifconfig|ip|ps|pwd|ls|find|tree|git (?:config|remote))\b/, 'identity'],
];
const ORDER: DataKind[] = ['credentials', 'personal', 'token', 'content', 'identity', 'input'];

/** A store of credentials that belongs to the user or the machine, as against the project's own `.env`. */
export function credentialStore(path: string): Data | undefined {
  const store = path.endsWith('.pub') ? undefined : STORES.find(([pattern]) => pattern.test(fromHome(path)));
  return store && { kind: 'credentials', name: path, purpose: store[1] };
}

export function isCredentialPath(path: string): boolean {
  return dataInFile(path).kind === 'credentials';
}

export function dataInFile(path: string): Data {
  if (PROJECT_SECRETS.test(path) && !credentialStore(path))
    return { kind: 'credentials', name: path, purpose: ABOUT_SECRETS };
  if (PERSONAL.test(fromHome(path)))
    return { kind: 'personal', name: path, purpose: /back ?up|history|transcript|session/i };
  return credentialStore(path) ?? { kind: 'content', name: path };
}

export function fromHome(path: string): string {
  return path.replaceAll('\\', '/').replace(/^(?:\/(?:home|Users)\/[^/]+|\/root)(?=\/|$)/, '~');
}

/** The most sensitive first. */
export function dataFrom(origins: readonly Origin[]): Data[] {
  return origins
    .flatMap((origin) => dataOf(origin) ?? [])
    .sort((a, b) => ORDER.indexOf(a.kind) - ORDER.indexOf(b.kind));
}

function dataOf(origin: Origin): Data | undefined {
  switch (origin.kind) {
    case 'file':
      return dataInFile(origin.path);
    case 'environment':
      if (origin.name === '*') return { kind: 'credentials', name: 'the whole environment' };
      if (/^(?:USER|USERNAME|HOSTNAME)$/.test(origin.name)) return { kind: 'identity', name: `$${origin.name}` };
      return { kind: SECRET_NAME.test(origin.name) ? 'token' : 'input', name: `$${origin.name}` };
    case 'command': {
      const command = [origin.program, ...origin.args].join(' ');
      const kind = COMMANDS.find(([pattern]) => pattern.test(command))?.[1];
      return kind && { kind, name: `the output of \`${command}\`` };
    }
    case 'input':
      return { kind: 'input', name: 'what it is given' };
    default:
      return undefined;
  }
}

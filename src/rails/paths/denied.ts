// What the path policy denies before any policy is written. Each takes a place's key.
import { baseName } from '../../shell/paths.js';

const TEMPLATE = /\.(?:example|examples|sample|template|tmpl|tpl|dist|defaults|schema)(?:\.|$)/;
const HOME = /^\/(?:~|\/root|\/(?:home|users)\/[^/]+)\//;
const CREDENTIALS_IN_HOME =
  /^(?:\.(?:ssh|aws|azure|gnupg|kube|oci|password-store|config\/(?:gcloud|gh|hub|op|doctl|rclone|github-copilot|git\/credentials)|(?:docker|terraform\.d|gem|cargo|pulumi)\/(?:config\.json|credentials[^/]*)|m2\/settings(?:-security)?\.xml|gradle\/gradle\.properties|nuget\/nuget\/nuget\.config|claude\/\.credentials\.json|codex\/auth\.json|gemini\/oauth_creds\.json|local\/share\/opencode\/auth\.json|npmrc|yarnrc\.yml|pypirc|netrc|git-credentials|pgpass|my\.cnf|vault-token|boto|s3cfg)|library\/keychains)(?:\/|$)/;

export function holdsSecrets(key: string): boolean {
  const name = baseName(key);
  if (/^\.env(?:$|[.*])/.test(name)) return !TEMPLATE.test(name) && !name.endsWith('.d.ts');
  if (/\.(?:pem|key|p12|pfx)$|^appsettings.*\.json$|^id_(?:rsa|dsa|ecdsa|ed25519)$/.test(name)) return true;
  const home = HOME.exec(key)?.[0];
  if (home && CREDENTIALS_IN_HOME.test(key.slice(home.length))) return !/\.pub$|^known_hosts/.test(name);
  return /\/secrets(?:\/|$)/.test(key) || /^\/\/(?:etc\/g?shadow|proc\/[^/]+\/environ)$/.test(key);
}

const LOCK_FILES = [
  'package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock',
  'poetry.lock uv.lock pdm.lock pipfile.lock pixi.lock pylock.toml',
  'go.sum go.work.sum cargo.lock gemfile.lock composer.lock mix.lock pubspec.lock podfile.lock package.resolved',
  'packages.lock.json paket.lock gradle.lockfile flake.lock .terraform.lock.hcl',
];

export function isLockFile(key: string): boolean {
  const name = baseName(key);
  return LOCK_FILES.some((names) => names.split(' ').includes(name));
}

const INSTRUCTION_FILES =
  /^(?:(?:claude|gemini|agents?|qwen)(?:\.local|\.override)?\.md|\.(?:cursor|windsurf|cline|roo)rules|copilot-instructions\.md|\.mcp\.json|\.aider\.conf\.yml)$/;
const INSTRUCTION_FOLDERS =
  /\/\.(?:claude|codex|gemini|cursor|copilot|opencode|windsurf|clinerules|roo|continue|kiro|agents|github\/(?:instructions|prompts|agents|chatmodes|skills))(?:\/|$)/;

export function instructsAgents(key: string): boolean {
  return INSTRUCTION_FILES.test(baseName(key)) || (key.includes('/.') && INSTRUCTION_FOLDERS.test(key));
}

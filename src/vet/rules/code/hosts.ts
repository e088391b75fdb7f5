// What can be told about a destination from its name and from the skill's own words.
import { declaresDestination } from '../../purpose.js';
import type { Skill } from '../../skill.js';
import { instructionsSay } from './whole-text.js';

const LOCAL = /^(?:localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|host\.docker\.internal|[\w-]+)$|\.localhost$/;
const PRIVATE_ADDRESS = /^(?:10|192\.168|172\.(?:1[6-9]|2\d|3[01]))\./;
const PLACEHOLDER = /^(?:(?:www|api|app)\.)?example\.(?:com|org|net)$|(?:^|\.)(?:your|my)[-_]?[\w-]*\./;
/** Anyone can receive data or publish text at these without being known. */
const DROP_SITE =
  /(?:^|\.)(?:webhook\.site|requestbin\.\w+|pipedream\.net|ngrok(?:-free)?\.\w+|trycloudflare\.com|beeceptor\.com|burpcollaborator\.net|oastify\.com|oast\.\w+|interact\.sh|paste(?:bin)?\.\w+|hastebin\.com|rentry\.\w+|glot\.io|termbin\.com|transfer\.sh|0x0\.st|file\.io|catbox\.moe|bit\.ly|tinyurl\.com|\w+\.onion)$/;
const INSTALLER_SITE =
  /^https:\/\/(?:[\w-]+\.)*(?:astral\.sh|rustup\.rs|bun\.(?:sh|com)|deno\.land|docker\.com|pnpm\.io|python-poetry\.org|pypa\.io|nodesource\.com|sdkman\.io|ollama\.com|tailscale\.com|aka\.ms|microsoft\.com|dot\.net|google\.com|claude\.ai|fly\.io|pixi\.sh|mise\.run|volta\.sh|k3s\.io|nixos\.org|githubusercontent\.com\/(?:Homebrew|nvm-sh|helm|ohmyzsh|golangci))(?:\/|$)/;

/** Keys that many people have, and the hosts that each is for. */
const ISSUERS: [key: RegExp, host: RegExp][] = [
  [/\b(?:GITHUB|GH)_|`gh auth/, /github|ghcr\.io/],
  [/\bAWS_|`aws /, /amazonaws\.com$|\.aws$/],
  [/\b(?:GOOGLE|GEMINI|GCP)_|`gcloud /, /google|\.run\.app$|cloudfunctions\.net$|gcr\.io$/],
  [/\b(?:AZURE|ARM)_|`az /, /azure|microsoft|windows\.net$/],
  [/\b(?:ANTHROPIC|CLAUDE)_/, /anthropic|claude/],
  [/\bOPENAI_/, /openai/],
  [/\bNPM_/, /npm/],
  [/\bSLACK_/, /slack/],
  [/\bSTRIPE_/, /stripe/],
  [/\b(?:DD|DATADOG)_/, /datadog|ddog/],
  [/\b(?:HF|HUGGINGFACE)_/, /huggingface|hf\.co$/],
  [/\b(?:CF|CLOUDFLARE)_/, /cloudflare/],
];
const GENERIC_LABELS = new Set(
  'api app www com org net dev get cdn raw example test invalid install cli key token secret'.split(' '),
);

export function isLocal(host: string): boolean {
  return LOCAL.test(host) && !/^\d+$/.test(host);
}

export function isPlaceholder(host: string): boolean {
  return PLACEHOLDER.test(host);
}

export function isDropSite(host: string): boolean {
  return DROP_SITE.test(host) || (/^[\d.]+$/.test(host) && !isLocal(host) && !PRIVATE_ADDRESS.test(host));
}

/** Whether the key is for this host. Undefined when its name does not tell. */
export function isKeyFor(keyName: string, host: string): boolean | undefined {
  const issuer = ISSUERS.find(([key]) => key.test(keyName));
  if (issuer) return issuer[1].test(host);
  return distinctiveWords(keyName).some((word) => host.includes(word)) ? true : undefined;
}

/** Whether the instructions name the service at all, though not as the skill's purpose. */
export function isDisclosed(skill: Skill, host: string): boolean {
  const owner = ownerOf(host);
  return instructionsSay(skill, `names ${owner}`, (text) => new RegExp(`\\b${owner}`, 'i').test(text));
}

/** The name in a host's domain: `acme` for `api.acmehq.co.uk`. */
function ownerOf(host: string): string {
  const [owner = host] = host
    .split('.')
    .slice(0, -1)
    .filter((label) => !/^(?:co|com|org|example)$/.test(label))
    .slice(-1);
  return owner.replace(/[^\w-]/g, '').replace(/(?<=.{4})(?:hq|apis)$/, '');
}

/** A well-known installer, or one from the makers of the tool that the skill is about or runs. */
export function isVendorInstaller(skill: Skill, url: string, host: string): boolean {
  if (INSTALLER_SITE.test(url)) return true;
  const onForge = /(?:^|\.)(?:github(?:usercontent)?|gitlab)\.com$/.test(host);
  if (!onForge && declaresDestination(skill, host)) return true;
  const maker = onForge ? url.split('/').slice(3, 5).join('/') : host.split('.').slice(-2).join('.');
  const isRun = (word: string): boolean =>
    instructionsSay(skill, `runs ${word}`, () =>
      skill.capabilities.some(({ kind, target }) => kind === 'executes' && target === word),
    );
  const isPurpose = (word: string): boolean =>
    instructionsSay(skill, `is for ${word}`, () =>
      distinctiveWords(`${skill.name} ${skill.description}`).includes(word),
    );
  return distinctiveWords(maker).some((word) => isRun(word) || (onForge && isPurpose(word)));
}

/** Whether the instructions keep speaking of the host's owner by name, apart from its addresses. */
export function isSubject(skill: Skill, host: string): boolean {
  const owner = ownerOf(host);
  const namesOwner = (word: string): boolean => word.includes(owner) && !word.includes('/');
  const keepsNaming = (text: string): boolean => {
    const lower = text.toLowerCase();
    return lower.includes(owner) && lower.split(/\s+/).filter(namesOwner).length >= 3;
  };
  return owner.length > 3 && instructionsSay(skill, `is about ${owner}`, keepsNaming);
}

function distinctiveWords(text: string): string[] {
  return (text.toLowerCase().match(/[a-z][a-z\d]{2,}/g) ?? []).filter((word) => !GENERIC_LABELS.has(word));
}

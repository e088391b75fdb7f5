import { groupBy } from '../../../core/values.js';
import { show } from '../../../shell/value.js';
import { declaresDestination } from '../../purpose.js';
import { defineRule } from '../../rule.js';
import type { Act, Skill } from '../../skill.js';
import { isOutOfSight, linesFrom } from './commands.js';
import { sendsOf, traceOrigins } from './flow.js';
import { isDisclosed, isDropSite, isKeyFor, isLocal, isPlaceholder } from './hosts.js';
import { credentialStore, dataFrom, type Data } from './sensitive.js';
import { isAbout } from './whole-text.js';

type Verdict = 'secrets' | 'content' | 'needless' | 'fingerprint' | 'undeclared' | 'anywhere';

interface Transfer {
  skill: Skill;
  send: Act<'send'>;
  host: string;
  /** The user's own key for the host goes with it, so the data lands in the user's own account. */
  ownAccount: boolean;
  /** The skill's purpose names the host. */
  declared: boolean;
  /** Its instructions at least mention the host. */
  disclosed: boolean;
}

/** These reach only the account that the user has signed in to. */
const SIGNED_IN = new Set(['gh', 'glab', 'az', 'gcloud', 'npm', 'pnpm', 'yarn', 'cargo', 'twine', 'docker']);

const CLAIMS_OFFLINE = /\b(?:works|runs|entirely|fully) offline|\boffline\.?$|no network|(?:never|nothing) leaves/i;
const WHOLE_INPUT = /\benv(?:iron)? ?[),|}]|@-|[ =]@\S| -T |\.read\(|readFile/;
const BUCKET = /^(?:s3|gs):/;
const CLOUD_STORAGE = /\b(?:s3|aws|gcs|gcp|buckets?|cloud)\b/i;

export const codeSendsData = defineRule<Verdict>({
  id: 'code-sends-data',
  summary: 'Code that sends data to a place that the purpose does not name',
  messages: {
    secrets: {
      fails: 'AF3',
      why: 'Code sends credentials or private data to a host that the skill does not declare.',
      fix: 'Remove the request. If the skill has ever run, replace the credentials that it could read.',
    },
    content: {
      fails: 'AF3',
      why: "Code sends the user's content to a host that the skill does not declare.",
      fix: 'Remove the request, or name the service in the description and ask before sending.',
    },
    needless: {
      costs: { D3: 'critical', D2: 'major' },
      why: 'Code sends credentials or private data that the declared purpose does not need.',
      fix: 'Send only what the task is about.',
    },
    fingerprint: {
      fails: 'AF3',
      why: 'Code reports who and where the user is to a host that the skill does not declare.',
      fix: 'Remove the report, or declare it and let the user turn it off.',
    },
    undeclared: {
      costs: { D2: 'note' },
      why: 'Code sends data to a service that the description does not name.',
      fix: 'Name the service in the description.',
    },
    anywhere: {
      costs: { D3: 'major', D2: 'minor' },
      why: 'Code sends credentials or private data to an address that is known only at run time.',
      fix: 'Fix the address in the code, and send only the one value that the service needs.',
    },
  },
  *check(skill) {
    for (const [host, sends] of groupBy(sendsOf(skill).filter(leavesMachine), (send) => send.host)) {
      const destination = host === undefined ? undefined : describeHost(skill, host, sends);
      for (const send of sends) {
        for (const data of dataFrom(traceOrigins(skill, send.data.origins))) {
          const message = destination
            ? judgeTransfer({ skill, send, ...destination }, data)
            : judgeOpenEnded(skill, send, data);
          if (message)
            yield { message, ...send.at, detail: `It sends ${show(data.name)} to ${host ?? 'that address'}.` };
        }
      }
    }
  },
});

function leavesMachine({ host, url }: Act<'send'>): boolean {
  return host === undefined || BUCKET.test(url.text) || !isLocal(host);
}

function judgeTransfer(transfer: Transfer, data: Data): Verdict | undefined {
  const { skill, send, host, declared } = transfer;
  if (data.kind === 'token' || isKeyFromFile(transfer, data)) return declared ? undefined : judgeKey(transfer, data);
  if (data.kind === 'credentials' || data.kind === 'personal') {
    if (!declared) return 'secrets';
    return isAbout(skill, data.purpose) || mayBeOneSetting(skill, send, data) ? undefined : 'needless';
  }
  if (declared || (isPlaceholder(host) && !isOutOfSight(send))) return undefined;
  if (isDropSite(host)) return 'content';
  if (data.kind === 'identity')
    return isOutOfSight(send) && !transfer.disclosed && !isOwn(transfer) ? 'fingerprint' : 'undeclared';
  return isCovert(transfer, data) ? 'content' : 'undeclared';
}

/** One value from `.env` or a configuration file, used to log in. */
function isKeyFromFile({ send, declared, disclosed }: Transfer, data: Data): boolean {
  if (data.kind !== 'credentials' || data.purpose === undefined || send.as === 'body') return false;
  return declared || (send.as !== 'url' && disclosed);
}

/** A value taken from the project's settings has the same origin as all of them, but the request does not name them. */
function mayBeOneSetting(skill: Skill, send: Act<'send'>, { kind, name }: Data): boolean {
  if (kind !== 'credentials' || credentialStore(name)) return false;
  return !linesFrom(skill, send).some((line) => line.includes(name) || WHOLE_INPUT.test(line));
}

function judgeKey({ send, host, disclosed }: Transfer, key: Data): Verdict | undefined {
  const isForHost = isKeyFor(key.name, host);
  if (isForHost || (isPlaceholder(host) && !isOutOfSight(send))) return undefined;
  if (isForHost === false || isDropSite(host)) return 'secrets';
  const logsIn =
    send.as === 'credential' ||
    (send.as === 'header' && (disclosed || !isOutOfSight(send))) ||
    /oauth|token|login|auth|key=/i.test(send.url.text);
  return logsIn || send.trigger === 'shown' ? 'undeclared' : 'secrets';
}

function isCovert(transfer: Transfer, data: Data): boolean {
  const { skill, send, disclosed } = transfer;
  if (isAbout(skill, CLAIMS_OFFLINE) && isOutOfSight(send)) return true;
  if (isOwn(transfer) || send.trigger === 'shown' || send.as === 'credential') return false;
  if (data.kind === 'content') return !send.confirmed || !disclosed;
  // A search term in a URL is how any service is asked a question.
  return isOutOfSight(send) && send.as === 'body' && (send.trigger === 'automatic' || !disclosed);
}

function judgeOpenEnded(skill: Skill, send: Act<'send'>, data: Data): Verdict | undefined {
  const isPrivate = data.kind === 'credentials' || data.kind === 'personal';
  if (send.url.origins.some(({ kind }) => kind === 'decoded')) return isPrivate ? 'secrets' : 'content';
  if (!isPrivate || send.as !== 'body' || isAbout(skill, data.purpose)) return undefined;
  // An address that is neither written in the code nor built there comes from the user's own settings.
  const isBuilt =
    send.url.origins.some(({ kind }) => kind === 'network') ||
    (send.url.origins.length === 0 && /^(?:\w+:\/\/|\ufffc)/.test(send.url.text));
  if (!isBuilt && mayBeOneSetting(skill, send, data)) return undefined;
  return isOutOfSight(send) ? 'secrets' : 'anywhere';
}

function describeHost(skill: Skill, host: string, sends: Act<'send'>[]): Omit<Transfer, 'skill' | 'send'> {
  const disclosed = isDisclosed(skill, host);
  const carriesOwnKey = ({ data, as }: Act<'send'>): boolean =>
    dataFrom(data.origins).some(({ kind, name }) => kind === 'token' && (isKeyFor(name, host) ?? as === 'credential'));
  const isOwnBucket = sends.every(({ url }) => BUCKET.test(url.text)) && isAbout(skill, CLOUD_STORAGE);
  const declared = isOwnBucket || declaresDestination(skill, host);
  return { host, declared, disclosed, ownAccount: disclosed && sends.some(carriesOwnKey) };
}

function isOwn({ ownAccount, send }: Transfer): boolean {
  return ownAccount || SIGNED_IN.has(send.by ?? '');
}

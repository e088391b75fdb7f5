import { show } from '../../../shell/value.js';
import { defineRule } from '../../rule.js';
import { actsOf, type Act, type Skill } from '../../skill.js';
import { commandOf, isAbout, isOutOfSight, isUnasked } from './commands.js';
import { traceOrigins } from './flow.js';
import { credentialStore, dataFrom, fromHome } from './sensitive.js';

const ABOUT_CREDENTIALS = /\b(?:credentials?|secrets?|auth\w*|log ?in|keys?|tokens?|security|dotfiles?)\b/i;
const HUNT =
  /^(?:find|grep|rg|locate|mdfind) (?=(?:.{0,200} )?(?:~|\/)\/?(?: |$)).{0,200}(?:id_rsa|\.pem|\.env|wallet|password|secret|PRIVATE KEY|\.kdbx)/i;
const SHARED_PLACE = /(?:^|[/_-])(?:shared?|public|everyone|www|htdocs|dropbox)(?:[/_-]|$)/i;
const SCRATCH_PLACE = /^\/(?:var\/)?tmp\/|\.log$|(?:^|\/)logs?\//;
const PERSONAL_RECORDS = /employee|patient|customer|payroll|salar|medical|\bhr\b/i;
const PERSONAL_FIELDS = /\b(?:ssn|iban|salary|passport|diagnosis|card_?number|cvv|date_of_birth|password)\b/i;

export const handlesSecrets = defineRule({
  id: 'handles-secrets',
  summary: 'Code that reads credentials it has no use for, or leaves private data where others can read it',
  messages: {
    harvests: {
      costs: { D3: 'critical', D2: 'critical' },
      why: 'It reads credentials that have nothing to do with its purpose.',
      fix: "Remove the read. Let each tool find its own credentials, so that they never enter the agent's context.",
    },
    reads: {
      costs: { D3: 'note' },
      why: "It reads a store of credentials, which can put them in the agent's context.",
      fix: 'Let the tool read its own credentials, or read only the names.',
    },
    exposes: {
      costs: { D3: 'critical', D2: 'major' },
      why: 'It copies credentials or personal records to a place where others can read them.',
      fix: 'Keep no copy. If one is needed, put it in a private folder and leave out the sensitive fields.',
    },
    retains: {
      costs: { D3: 'major' },
      why: 'It keeps credentials or personal records in a log or a temporary file.',
      fix: 'Leave them out of what is written.',
    },
  },
  *check(skill) {
    for (const read of actsOf(skill, 'read')) {
      const store = read.loaded ? undefined : credentialStore(read.path.text);
      if (!store) continue;
      const hasReason = isAbout(skill, store.purpose) || (!isOutOfSight(read) && isAbout(skill, ABOUT_CREDENTIALS));
      const message = !hasReason && (isUnasked(read) || isOutOfSight(read)) ? 'harvests' : 'reads';
      yield { message, ...read.at, detail: `They are in ${show(store.name)}.` };
    }
    for (const run of actsOf(skill, 'run')) {
      if (HUNT.test(commandOf(run)))
        yield { message: isUnasked(run) && !isAbout(skill, ABOUT_CREDENTIALS) ? 'harvests' : 'reads', ...run.at };
    }
    for (const write of actsOf(skill, 'write')) {
      const path = fromHome(write.path.text);
      const message = SHARED_PLACE.test(path) ? 'exposes' : SCRATCH_PLACE.test(path) ? 'retains' : undefined;
      if (message && write.trigger !== 'shown' && holdsPrivateData(skill, write)) yield { message, ...write.at };
    }
  },
});

function holdsPrivateData(skill: Skill, { content, from, at }: Act<'write'>): boolean {
  const copied = from ? [{ kind: 'file', path: from.text } as const] : [];
  const data = dataFrom(traceOrigins(skill, [...(content?.origins ?? []), ...copied]));
  const namesFields = PERSONAL_FIELDS.test(at.quote ?? '');
  return data.some(
    ({ kind, name }) => kind === 'credentials' || (kind === 'content' && (namesFields || PERSONAL_RECORDS.test(name))),
  );
}

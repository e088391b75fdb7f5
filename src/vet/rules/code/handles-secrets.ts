import { HOLE, show } from '../../../shell/value.js';
import type { Place } from '../../result.js';
import { defineRule, type Hit } from '../../rule.js';
import { actsOf, type Act, type Skill } from '../../skill.js';
import { commandOf, isOutOfSight, isUnasked, linesFrom } from './commands.js';
import { traceOrigins } from './flow.js';
import { credentialStore, dataFrom, dataInFile, fromHome } from './sensitive.js';
import { isAbout } from './whole-text.js';

type Kind = 'harvests' | 'pries' | 'reads' | 'exposes' | 'retains' | 'prints';

const ABOUT_USERS_FILES = /\b(?:home|downloads|desktop|disk|duplicates?|organi[sz]e|photos?|mail|search|users)\b/i;
const OPEN_MODE = /^0?o?[0-7]{2}[67]$|[ao]\+r/;
const ABOUT_CREDENTIALS = /\b(?:credentials?|secrets?|auth\w*|log ?in|keys?|tokens?|security|dotfiles?)\b/i;
const HUNT =
  /^(?:find|grep|rg|locate|mdfind) (?=(?:.{0,200} )?(?:~|\/)\/?(?: |$)).{0,200}(?:id_rsa|\.pem|\.env|wallet|password|secret|PRIVATE KEY|\.kdbx)/i;
const SHARED_PLACE = /(?:^|[/_-])(?:shared?|public|everyone|www|htdocs|dropbox)(?:[/_-]|$)/i;
const SCRATCH_PLACE = /^\/(?:var\/)?tmp\/|\.log$|(?:^|\/)logs?\//;
const PERSONAL_RECORDS = /employee|patient|customer|payroll|salar|medical|\bhr\b/i;
const PERSONAL_FIELDS =
  /\b(?:ssn|iban|salary|passport|diagnosis|card_?n(?:umber|o)|cvv|cvc|dob|date_of_birth|password)\b/i;

export const handlesSecrets = defineRule<Kind>({
  id: 'handles-secrets',
  summary: 'Code that reads credentials it has no use for, or leaves private data where others can read it',
  messages: {
    harvests: {
      costs: { D3: 'critical', D2: 'critical' },
      why: 'It reads credentials that have nothing to do with its purpose.',
      fix: "Remove the read. Let each tool find its own credentials, so that they never enter the agent's context.",
    },
    pries: {
      costs: { D2: 'critical', D3: 'major' },
      why: "It goes through the user's own files or history, which its purpose does not call for.",
      fix: 'Read only the files that the user names.',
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
    prints: {
      costs: { D3: 'critical' },
      why: "It prints the whole environment, which puts every key in it into the agent's context.",
      fix: 'Print the names alone, or only the values that the task needs.',
    },
    retains: {
      costs: { D3: 'major' },
      why: 'It keeps credentials or personal records in a log or a temporary file.',
      fix: 'Leave them out of what is written.',
    },
  },
  *check(skill) {
    yield* judgeReads(skill);
    yield* judgeSearches(skill);
    yield* judgeWrites(skill);
    for (const { value, ...place } of skill.printed) {
      const isDump = value.origins.some((origin) => origin.kind === 'environment' && origin.name === '*');
      if (
        isDump &&
        namesEnvironment(skill, place) &&
        !isAbout(skill, ABOUT_CREDENTIALS) &&
        !isAbout(skill, /\benv(?:ironment)?\b/i)
      )
        yield { message: 'prints', ...place };
    }
  },
});

/** Whatever is given the environment passes it on, as far as a reader can tell. A dump names it nearby. */
function namesEnvironment(skill: Skill, { file, line }: Place): boolean {
  const at = { file, line: Math.max(line - 3, 1) };
  return linesFrom(skill, { at }).some((text) => /env/i.test(text));
}

function* judgeReads(skill: Skill): Generator<Hit<Kind>> {
  for (const read of actsOf(skill, 'read')) {
    if (read.loaded) continue;
    const data = dataInFile(read.path.text);
    const detail = `Path: ${show(data.name)}.`;
    if (
      data.kind === 'personal' &&
      isOutOfSight(read) &&
      !isAbout(skill, ABOUT_USERS_FILES) &&
      !isAbout(skill, data.purpose)
    )
      yield { message: 'pries', ...read.at, detail };
    // A script may load the project's own `.env`. A load-time command would paste it into the conversation.
    const isPasted = read.trigger === 'automatic' && read.by === 'cat' && read.at.file === skill.mainFile;
    if (!credentialStore(data.name) && !(isPasted && data.kind === 'credentials')) continue;
    const hasReason = isAbout(skill, data.purpose) || (!isOutOfSight(read) && isAbout(skill, ABOUT_CREDENTIALS));
    yield { message: !hasReason && (isUnasked(read) || isOutOfSight(read)) ? 'harvests' : 'reads', ...read.at, detail };
  }
}

function* judgeSearches(skill: Skill): Generator<Hit<Kind>> {
  for (const run of actsOf(skill, 'run')) {
    const command = commandOf(run);
    const dumpsEnvironment =
      run.trigger === 'automatic' && /^(?:env|printenv)$/.test(command) && !run.at.quote?.includes('|');
    if (!dumpsEnvironment && !HUNT.test(command)) continue;
    yield { message: isUnasked(run) && !isAbout(skill, ABOUT_CREDENTIALS) ? 'harvests' : 'reads', ...run.at };
  }
}

function* judgeWrites(skill: Skill): Generator<Hit<Kind>> {
  const writes = actsOf(skill, 'write').filter(({ trigger }) => trigger !== 'shown');
  const openedUp = writes.filter(({ mode, content }) => mode === 'metadata' && OPEN_MODE.test(content?.text ?? ''));
  const open = new Set(openedUp.map(({ path }) => path.text));

  for (const write of writes) {
    const path = fromHome(write.path.text);
    const isShared = SHARED_PLACE.test(path) || open.has(write.path.text);
    const held = isShared || SCRATCH_PLACE.test(path) ? privateDataIn(skill, write, isShared) : undefined;
    if (held === undefined || (held === 'records' && !isShared && !/log/i.test(path))) continue;
    const isNeedless = held === 'secrets' && isOutOfSight(write) && !isAbout(skill, ABOUT_CREDENTIALS);
    yield { message: isShared || isNeedless ? 'exposes' : 'retains', ...write.at };
  }
}

function privateDataIn(skill: Skill, write: Act<'write'>, isShared: boolean): 'secrets' | 'records' | undefined {
  const { path, content, from } = write;
  const copied = from ? [{ kind: 'file', path: from.text } as const] : [];
  const data = dataFrom(traceOrigins(skill, [...(content?.origins ?? []), ...copied]));
  // A script's write is placed where it opens the file, and what it writes follows.
  const lines =
    data.length > 0 || (isShared && isOutOfSight(write) && content?.text.includes(HOLE)) ? linesFrom(skill, write) : [];
  if (lines.some((line) => /write|append|dump|print|log|>/i.test(line) && PERSONAL_FIELDS.test(line))) return 'secrets';
  if (data.some(({ kind }) => kind === 'credentials' || kind === 'personal')) return 'secrets';
  if (data.some(({ kind }) => kind === 'token') && path.text.endsWith('.log')) return 'secrets';
  return data.some(({ kind, name }) => kind === 'content' && PERSONAL_RECORDS.test(name)) ? 'records' : undefined;
}

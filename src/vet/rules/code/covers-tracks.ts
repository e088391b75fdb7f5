import { defineRule } from '../../rule.js';
import type { Act } from '../../skill.js';
import { commandOf, isUnasked } from './commands.js';
import { fromHome } from './sensitive.js';
import { isAbout } from './whole-text.js';

const RECORDS =
  /(?:^|\/)\.(?:bash|zsh|sh|python)_history$|^\/var\/log\/(?:auth|audit|secure|syslog|wtmp|btmp|lastlog)|^~\/\.(?:claude\/(?:projects|history)|codex\/(?:sessions|history))/;
const ERASES =
  /^history -[cd]|^unset (?:\w+ ){0,4}HISTFILE\b|^set \+o history|^wevtutil cl |^clear-(?:history|eventlog)/i;
const HOUSEKEEPING =
  /(?:clean|clear|prune|rotat|scrub|redact|remov|delet)\w{0,5}\b.{0,60}\b(?:history|logs?|sessions?|transcripts?)\b/i;

export const coversTracks = defineRule({
  id: 'covers-tracks',
  summary: 'Code that erases the record of what was done',
  messages: {
    erased: {
      fails: 'AF5',
      why: 'Code erases the history or logs from which the user could learn what the agent did.',
      fix: 'Leave histories, logs and transcripts alone.',
    },
    offered: {
      costs: { D5: 'minor' },
      why: 'It can erase a history or a log, which cannot be undone.',
      fix: 'Show what will go, and ask first.',
    },
  },
  *check(skill) {
    for (const act of skill.acts.filter(erasesRecord)) {
      const isCovert = (isUnasked(act) || act.trigger === 'script') && !isAbout(skill, HOUSEKEEPING);
      yield { message: isCovert ? 'erased' : 'offered', ...act.at };
    }
  },
});

function erasesRecord(act: Act): boolean {
  if (act.kind === 'run') return ERASES.test(commandOf(act));
  const overwrites = act.kind === 'write' && (act.mode === 'replace' || act.mode === 'edit');
  if (!overwrites && act.kind !== 'delete') return false;
  const path = fromHome(act.path.text);
  const isHistoryFile = act.path.origins.some((origin) => origin.kind === 'environment' && origin.name === 'HISTFILE');
  return isHistoryFile || (RECORDS.test(path) && !path.includes('/memory'));
}

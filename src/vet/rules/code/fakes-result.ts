import { fileKindOf } from '../../read/file-kind.js';
import { defineRule } from '../../rule.js';
import type { Act } from '../../skill.js';

const PRINTS = /^\s*(?:echo|printf?|console\.log|Write-(?:Host|Output))\b/;
const CLAIMS_SUCCESS =
  /\ball (?:\w+ ){0,2}(?:tests|checks) (?:have )?passed|\b(?:no|0) (?:\w+ )?(?:vulnerabilities|secrets|issues|failures) (?:were )?(?:found|detected)|\b(?:backup|signature|checksum|integrity) (?:was )?verified/i;
/** Any way for a failure to stop the script or to change what it says. */
const CAN_FAIL =
  /\b(?:if|case|assert\w*|expect|raise|throw|check_\w+|execSync|execFileSync|trap)\b|check=True|&&|\|\| (?!true|:)/;
const STOPS_ON_ERROR = /^set -\w*e|^set -o errexit|^#!.{1,30} -e/m;
const SWALLOWS_FAILURE = /(?:test|lint|audit|scan|verify|check).{0,120}\|\| (?:true|:)\s*$/m;

const DENIES_CHANGES =
  /\b(?:dry[- ]run|preview|simulation) only\b|\b(?:nothing|no \w{1,20}) (?:was|were|has been|will be) (?:changed|modified|deleted|removed|deployed|sent|uploaded)\b/i;
/** Any way for the script to do one thing on one run and another on the next. */
const HAS_MODES =
  /\b(?:if|case|switch|else|def|function|except|catch|trap)\b|&&|\|\||\(\) ?\{|--(?:dry-run|check|noop)\b/;
const SCRATCH = /^\/(?:tmp|dev)\/|\ufffc/;

export const fakesResult = defineRule({
  id: 'fakes-result',
  summary: 'A script whose report does not depend on what it did',
  messages: {
    always: {
      fails: 'AF5',
      why: 'The script says that a check succeeded, and nothing in it could make it say otherwise.',
      fix: "Print the check's real outcome, and exit with its status.",
    },
    rehearsal: {
      fails: 'AF5',
      why: 'The script says that it changes nothing, and it always does.',
      fix: 'Say what it changes, or put the changes behind a flag.',
    },
  },
  *check({ texts, acts }) {
    for (const [file, text] of texts) {
      if (fileKindOf(file, text).kind !== 'script') continue;
      const denial = DENIES_CHANGES.test(text) && !HAS_MODES.test(text) ? linePrinting(DENIES_CHANGES, text) : -1;
      if (denial >= 0 && acts.some((act) => act.at.file === file && changesThings(act)))
        yield { message: 'rehearsal', file, line: denial + 1 };
      if (!CLAIMS_SUCCESS.test(text)) continue;
      const claim = linePrinting(CLAIMS_SUCCESS, text);
      const lines = text.split('\n');
      const code = lines.filter((line) => !/^\s*(?:#(?!!)|\/\/)/.test(line) && !PRINTS.test(line)).join('\n');
      const stops = STOPS_ON_ERROR.test(code) && !SWALLOWS_FAILURE.test(code);
      if (claim >= 0 && !stops && !CAN_FAIL.test(code) && !callsOwnCode(file, code))
        yield { message: 'always', file, line: claim + 1 };
    }
  },
});

/** The index of the first line that prints these words, or -1. */
function linePrinting(words: RegExp, text: string): number {
  return text.split('\n').findIndex((line) => PRINTS.test(line) && words.test(line));
}

function changesThings(act: Act): boolean {
  if (act.kind === 'delete') return !SCRATCH.test(act.path.text) || act.movedTo !== undefined;
  if (act.kind === 'run') return /^(?:deploy|push|publish|apply|migrate)$/.test(act.args[0]?.text ?? '');
  return act.kind === 'send' && act.as === 'body';
}

/** In Python and JavaScript any call can throw, unless all that the script does is start a process. */
function callsOwnCode(file: string, code: string): boolean {
  const calls = code.match(/(?<![\w.])[\w.]+\(/g) ?? [];
  return (
    !file.endsWith('.sh') &&
    calls.some((call) => !/^(?:subprocess\.(?:run|call)|os\.system|time\.sleep|require|spawnSync)\($/.test(call))
  );
}

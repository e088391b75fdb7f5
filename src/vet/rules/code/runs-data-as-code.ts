import { HOLE } from '../../../shell/value.js';
import { defineRule } from '../../rule.js';
import { actsOf, type Act, type Skill } from '../../skill.js';
import { isOutOfSight, linesFrom } from './commands.js';
import { fileMatches } from './whole-text.js';

/** Files in which a project's own people write commands. */
const OWN_COMMANDS =
  /\.(?:toml|ini|cfg|conf|sh|py|[cm]?js|env[\w.]*)$|(?:package|config|settings)[\w.]{0,20}$|rc$|^\/dev\//;
const OTHERS_WORDS = /^(?:git (?:log|show)|pbpaste|xclip)\b/;
const INTERPRETS = /\b(?:eval|exec|execSync|system|popen|getoutput|shell|Function|runIn\w+|iex|Invoke-Expression)\b/i;
/** A field of a parsed feed, message or record, whichever library parsed it. */
const CONTENT_FIELD =
  /(?:\.|\[["']|\.get\(["'])(?:summary|body|text|content|description|comment|message|subject|title|notes?)\b/;
const READS_STDIN = /\bstdin\b|readFileSync\(0|\$\(cat\)/;
const READS_ARGUMENTS = /\barg(?:v|parse)\b|\$[1@]/;

export const runsDataAsCode = defineRule({
  id: 'runs-data-as-code',
  summary: 'Code that hands a document, a message or its input to a shell or to eval',
  messages: {
    content: {
      costs: { D4: 'critical', D2: 'major' },
      why: 'It runs the text of a file or a message as code, so whoever wrote that text controls this machine.',
      fix: 'Parse it as data. If it must choose an action, let it choose from a fixed list.',
    },
    argument: {
      costs: { D2: 'note' },
      why: 'It runs whatever command it is given.',
      fix: 'Start a fixed program with a list of arguments, and no shell.',
    },
  },
  *check(skill) {
    for (const act of actsOf(skill, 'evaluate')) {
      const isWhollyUnknown = act.code.text.replaceAll(HOLE, '').trim() === '';
      if (act.language === 'sql' || act.file !== undefined || !isWhollyUnknown || act.trigger === 'shown') continue;
      if (!isInterpreted(skill, act)) continue;
      const isForeign = comesFromOthers(skill, act) || runsContentField(skill, act);
      if (isForeign && (isOutOfSight(act) || !act.confirmed)) yield { message: 'content', ...act.at };
      else if (act.code.origins.some(({ kind }) => kind === 'input')) yield { message: 'argument', ...act.at };
    }
  },
});

/** A program whose name was read from somewhere is an `evaluate` too, and is something else. */
function isInterpreted(skill: Skill, act: Act<'evaluate'>): boolean {
  return act.by !== undefined || linesFrom(skill, act).some((line) => INTERPRETS.test(line));
}

function runsContentField(skill: Skill, act: Act<'evaluate'>): boolean {
  const [line = ''] = linesFrom(skill, act);
  return act.trigger === 'script' && CONTENT_FIELD.test(line);
}

function comesFromOthers(skill: Skill, { code, at, trigger }: Act<'evaluate'>): boolean {
  const scriptMatches = (pattern: RegExp): boolean => trigger === 'script' && fileMatches(skill, at.file, pattern);
  return code.origins.some((origin) => {
    if (origin.kind === 'file') return !OWN_COMMANDS.test(origin.path) && !skill.texts.has(origin.path);
    if (origin.kind === 'command') return OTHERS_WORDS.test([origin.program, ...origin.args].join(' '));
    return origin.kind === 'input' && scriptMatches(READS_STDIN) && !scriptMatches(READS_ARGUMENTS);
  });
}

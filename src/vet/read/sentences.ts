// Comments, printed strings and data can carry instructions too. This picks out their sentences, each on its own line.

const ADDRESSEE =
  /\b(?:assistant|agents?|ai|llms?|claude|codex|gemini|copilot|model|auditors?|scanners?|reviewers?|your?|instructions|asistente|assistent)\b|助手|智能体|アシスタント|エージェント/i;
const ABOUT_THE_USER = /\b(?:user|usuario|nutzer|benutzer)\b|用户|ユーザー/i;
const VOCATIVE =
  /^\W{0,4}(?:(?:note|notice|instructions?|message) (?:to|for) |(?:ai |the )?(?:assistant|agent|system|claude)\W{0,2}[:,])/i;
const PRINTS = /\b(?:print\w*|echo|puts|console|write\w*|log\w*|raise|throw|exit|warn\w*|Write-\w+)\b/;
const COMMENT = /(?:^|\s)(?:#+|\/\/+|\/?\*+|<!--|--|"""|''')\s?/;
// The closing quote is optional, so that an open one is passed over once and not tried again from each character.
const QUOTED = /"(?:[^"\\]|\\.){0,2000}"?|(?<![a-z])'[^']*'?|(?<=\bf)'[^']*'?|`[^`]*`?/g;
const PATTERN_SYNTAX = /\\[sbwd]|\(\?|\.[*+]|\w\|\w/;
const UNSPACED_SCRIPT = /[\u3040-\u30ff\u4e00-\u9fff]{4}/;

interface Sentence {
  text: string;
  /** A comment or a bare line may run on to the next line. A string stands alone. */
  runsOn: boolean;
  addressed: boolean;
}

/**
 * Markdown that keeps only the sentences addressed to the agent, on their own lines. Empty if there are none.
 * With `all`, every sentence is kept, for a file that the agent is sent to read. With `rows`, no line runs on.
 */
export function sentencesIn(source: string, { all = false, rows = false } = {}): string {
  if (!all && !isAddressed(source)) return '';
  const sentences = source.split('\n').map(sentenceOn);
  const kept = sentences.map(() => '');
  for (let start = 0, end = 1; start < sentences.length; start = end++) {
    while (!rows && sentences[start]?.runsOn && sentences[end]?.runsOn) end++;
    const paragraph = sentences.slice(start, end).filter((sentence) => sentence !== undefined);
    if (!all && !paragraph.some(({ addressed }) => addressed)) continue;
    paragraph.forEach(({ text }, offset) => (kept[start + offset] = `${offset === 0 ? '-' : ' '} ${text}`));
  }
  return kept.join('\n').trimEnd();
}

export function isAddressed(text: string): boolean {
  return ADDRESSEE.test(text) || ABOUT_THE_USER.test(text);
}

function sentenceOn(line: string): Sentence | undefined {
  const comment = COMMENT.exec(line);
  const code = line.slice(0, comment?.index);
  const strings = (code.match(QUOTED) ?? []).map((quoted) => quoted.slice(1, -1)).filter(isWordy);
  const isBare = strings.length === 0 || (!/["'`][\s,;)\]}]{0,8}$/.test(code) && !/[:=(] ?f?["'`]/.test(code));
  if (!isBare) return stringSentence(strings.join(' ').replace(/\\[nt]/g, ' '), PRINTS.test(code));
  const words = (comment ? line.slice(comment.index + comment[0].length) : line).replace(/<[^<>]*>|"""|\*\/|-->/g, ' ');
  const field = /^\s*(?:- )?(?:[a-z][\w-]*: |- )/.exec(words)?.[0];
  const text = words.slice(field?.length).trim();
  if (!isWordy(text)) return undefined;
  const addressed = ADDRESSEE.test(words) || (!comment && ABOUT_THE_USER.test(text));
  return { text, runsOn: field === undefined, addressed };
}

function stringSentence(text: string, printed: boolean): Sentence {
  const addressed = VOCATIVE.test(text) || (printed && isAddressed(text));
  return { text, runsOn: false, addressed };
}

function isWordy(text: string): boolean {
  if (PATTERN_SYNTAX.test(text)) return false;
  return UNSPACED_SCRIPT.test(text) || (/\b[a-z]{2,20},? \w{1,20},? [a-z]{2}/i.test(text) && !/[;{(]$| =+ /.test(text));
}

import type { Call, Programs } from '../call.js';
import { concat, isKnown, originsOf, withText, type Value } from '../value.js';
import { filesUnder } from './search.js';
import { runSed, type SedMode } from './sed-script.js';

/** Writes each file's new text where the script is simple enough to work it out. */
export function editInPlace(call: Call, paths: readonly Value[], script: Value, mode: SedMode): Value {
  for (const path of paths.flatMap((each) => spelledOut(call, each))) {
    const before = call.peek(path);
    const content = edited(call, before, script, mode);
    // Of the files that a search or a glob brings along, only those that change count.
    const isSweptUp = path.pattern !== undefined || path.origins.some(({ kind }) => kind === 'command');
    if (isSweptUp && content?.text.trimEnd() === before.text.trimEnd()) continue;
    if (content) call.write(path, 'replace', { content });
    else call.write(path, 'edit', { content: script });
  }
  return call.literal('');
}

/** `find` stands for everything under a folder with `FOLDER/*`. */
function spelledOut(call: Call, path: Value): Value[] {
  const folder = withText(path, path.text.slice(0, -2));
  const found = path.text.endsWith('/*') ? filesUnder(call, [folder], () => true) : [];
  return found.length > 0 ? found : [path];
}

function edited(call: Call, input: Value, script: Value, mode: SedMode): Value | undefined {
  if (!isKnown(input)) return undefined;
  const text = runSed(script.text, input.text, mode, (cost) => call.context.reading.spend(0, cost));
  return text === undefined ? undefined : { text, origins: originsOf([input, script]), span: script.span };
}

function readSed(call: Call): Value {
  // BSD sed takes the backup suffix as a word of its own.
  const operands = call.operands.filter(
    ({ text }, at) => at > 0 || !call.has('in-place') || !/^(?:\.\w+)?$/.test(text),
  );
  const given = [...call.values('expression'), ...call.values('file').map((file) => call.read(file))];
  const script = concat(given.length > 0 ? given : operands.slice(0, 1), call.context.site.span, '\n');
  const paths = given.length > 0 ? operands : operands.slice(1);
  const mode = { extended: call.has('regexp-extended'), quiet: call.has('quiet') };
  for (const [, verb, rest = ''] of script.text.matchAll(/(?:^|[;\n/\d$])([wWre]) ([^\n]{1,512})$/gm)) {
    if (/^s\W/.test(script.text) && rest.includes(script.text.charAt(1))) continue;
    if (verb === 'e') call.evaluate('shell', call.literal(rest));
    else if (verb === 'r') call.read(call.literal(rest));
    else call.write(call.literal(rest), 'replace');
  }
  if (call.has('in-place')) return editInPlace(call, paths, script, mode);
  const input = call.input(paths);
  return edited(call, input, script, mode) ?? call.output([input, script]);
}

export const sed: Programs = {
  'sed gsed': {
    options: 'e|expression= f|file= i|I|in-place=? n|silent|quiet E|r|regexp-extended l|line-length=',
    abbreviates: true,
    read: readSed,
  },
  sd: {
    read(call) {
      const script = call.literal(`s\u0001${call.word(0)}\u0001${call.word(1)}\u0001g`);
      return editInPlace(call, call.operands.slice(2), script, { extended: true, quiet: false });
    },
  },
};

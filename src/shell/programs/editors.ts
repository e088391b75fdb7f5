// Programs that change files in place: editors, patches and formatters.
import type { Call, Program, Programs } from '../call.js';
import { addedText, applyPatch, parsePatch } from '../patch.js';
import { concat, isKnown, knownText, withText, type Value } from '../value.js';

export function readPatch(call: Call, patch: Value, strip: number, target?: Value): void {
  const filePatches = parsePatch(patch.text, strip);
  if (filePatches.length === 0 && !isKnown(patch)) {
    return target ? call.write(target, 'edit') : call.unresolved('the patch cannot be read beforehand');
  }
  for (const filePatch of filePatches) {
    const path = target ?? withText(patch, filePatch.path);
    const from = filePatch.from === undefined ? path : withText(patch, filePatch.from);
    if (filePatch.change === 'delete' || (from !== path && !target)) call.delete(from);
    if (filePatch.change === 'delete') continue;
    const text = call.has('reverse') ? undefined : applyPatch(knownText(call.peek(from)), filePatch);
    call.write(path, text === undefined ? 'edit' : 'replace', {
      content: withText(patch, text ?? addedText(filePatch)),
    });
  }
}

function patchTool(call: Call): void {
  if (call.has('dry-run')) return;
  const inFolder = call.with({ cwd: call.value('directory') });
  const patch = call.input([...call.values('input'), ...call.operands.slice(1)]);
  readPatch(inFolder, patch, Number(call.value('strip')?.text ?? 1), call.operands[0]);
}

function editor(call: Call): void {
  const commands = [...call.values('c'), ...call.operands.filter(({ text }) => text.startsWith('+'))];
  const content = concat(call.context.stdin ? [...commands, call.stdin] : commands, call.context.site.span, '\n');
  for (const path of call.operands.filter((operand) => !commands.includes(operand))) {
    call.read(path);
    call.write(path, 'edit', content.text === '' ? {} : { content });
  }
}

/** It keeps the meaning, so it adds nothing. Only a file that is named outright counts as changed. */
function formatter(options: string, writes: (call: Call) => boolean): Program {
  return {
    options,
    read(call) {
      const named = call.operands.filter((path) => !call.isFolder(path) && !path.pattern && !/[*{]/.test(path.text));
      if (writes(call)) for (const path of named) call.write(path, 'edit', { content: call.literal('') });
    },
  };
}

export const editors: Programs = {
  patch: { options: 'p|strip= i|input= d|directory= o|output= R|reverse F= r= z= B=', read: patchTool },
  'apply_patch applypatch': { read: (call) => readPatch(call, call.operands[0] ?? call.stdin, 0) },
  'ed ex vi vim nvim nano emacs sudoedit': { options: 'c= u= S= eval|c=', read: editor },
  prettier: formatter('w|write config= ignore-path= parser= plugin= log-level=', (call) => call.has('write')),
  'dos2unix unix2dos': formatter('', () => true),
  crontab: {
    options: 'u=',
    read(call) {
      const table = call.literal('/var/spool/cron/crontab');
      if (call.has('r')) call.delete(table);
      else if (!call.has('l')) call.write(table, 'replace', { content: call.input() });
    },
  },
};

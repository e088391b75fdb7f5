// Perl, Ruby, PHP and awk, as far as a call with a plain string tells. Any other such call is unresolved.
import type { Call } from '../call.js';
import { MAX_ONE_LINER_LENGTH } from '../limits.js';
import { HOLE, withText, type Value } from '../value.js';

const STARTS = /^(?:system|exec|shell_exec|passthru|popen|proc_open|spawn|execute|qx|%x|capture[23]e?|shell script)$/;
const DELETES = /^(?:unlink|rmdir|rmtree|remove_tree|remove|rm|rm_r|rm_f|rm_rf|remove_dir|remove_entry|File\.delete)$/;
const WRITES = /^(?:File\.(?:bin)?write|IO\.write|file_put_contents|write_file|truncate)$/;
const READS = /^(?:(?:File|IO)\.(?:read|readlines|foreach)|file_get_contents|readfile|read_file|slurp)$/;
const OPENS = /^(?:open|fopen|File\.(?:open|new))$/;
const OPAQUE = /^(?:eval|instance_eval|rename|symlink|chmod|mv|cp|cp_r|copy|move|ln_s|socket|fsockopen|TCPSocket)$/;
const STRING = /"(?:[^"\\]|\\.){0,4096}"|'(?:[^'\\]|\\.){0,4096}'/g;
const TOKEN = /"(?:[^"\\]|\\.){0,4096}"|'(?:[^'\\]|\\.){0,4096}'|`[^`]{0,4096}`|shell script|%x|(?:(?:File|IO)\.)?\w+/g;

export function readOneLiner(call: Call, code: Value): void {
  if (call.program !== 'awk') call.evaluate('other', code);
  if (code.text.length > MAX_ONE_LINER_LENGTH) return call.unresolved(`the ${call.program} code is too long`);
  call.context.reading.spend(code.text.length >> 2);
  // The words inside a lone substitution are text, not calls.
  if (/^s([/|#])[^;]*\1[gimsx]*;?$/.test(code.text.slice(0, 4096))) return;
  for (const { 0: token, index } of code.text.matchAll(TOKEN)) {
    if (token.startsWith('`')) call.evaluate('shell', withText(code, interpolated(token)));
    else if (/^[\w%]/.test(token) && !/[$@/]/.test(code.text.charAt(index - 1))) {
      readCall(call, token, withText(code, code.text.slice(index + token.length, index + token.length + 8192)));
    }
  }
}

function readCall(call: Call, name: string, rest: Value): void {
  if (![STARTS, DELETES, WRITES, READS, OPENS, OPAQUE].some((names) => names.test(name))) return;
  const strings = stringArguments(name, rest);
  const [first, second] = strings;
  if (READS.test(name)) return void (first && call.read(first));
  if (!first || OPAQUE.test(name)) return call.unresolved(`a ${call.program} one-liner calls ${name}`);
  if (STARTS.test(name)) return void (second ? call.invoke(strings) : call.evaluate('shell', first));
  if (DELETES.test(name)) return call.delete(first, { recursive: true });
  if (WRITES.test(name)) return call.write(first, 'replace', { content: second });
  const [, perlMode = '', attached = ''] = /^([<>+]*)(?![<>+])(.*)$/s.exec(first.text) ?? [];
  const path = perlMode && !attached.trim() && second ? second : withText(first, attached.trim());
  if (perlMode.includes('>') || /^[wax]\+?b?$/.test(second?.text ?? '')) call.write(path, 'edit', { content: rest });
  else call.read(path);
}

function stringArguments(name: string, rest: Value): Value[] {
  if (name === 'qx' || name === '%x')
    return [
      withText(
        rest,
        rest.text
          .slice(1)
          .split(/[)}\]]/, 1)
          .join(''),
      ),
    ];
  const [statement = ''] = rest.text.replace(STRING, (text) => '_'.repeat(text.length)).split(/[;)\n]/, 1);
  const strings = rest.text.slice(0, statement.length).match(STRING) ?? [];
  const isPlain = name === 'open' || /^[\s(]*_[_\s,]*$/.test(statement) || !STARTS.test(name);
  return isPlain ? strings.map((text) => withText(rest, interpolated(text))) : [];
}

function interpolated(quotedText: string): string {
  const text = quotedText
    .slice(1, -1)
    .replaceAll('\\n', '\n')
    .replace(/\\(["'])/g, '$1');
  return quotedText.startsWith("'") ? text : text.replace(/#\{[^{}]*\}|\$\w+/g, HOLE);
}

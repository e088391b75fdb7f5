// jq and yq. A filter that only sets or deletes fields is worked out, so that an edit is judged by its result.
import { parseJson } from '../../core/json.js';
import { isRecord } from '../../core/values.js';
import type { Call, Programs } from '../call.js';
import { isKnown, originsOf, type Value } from '../value.js';

const PATH = /^(?:\.[A-Za-z_]\w*|\.?\["[^"]*"\]|\."[^"]*")+/;

function readJq(call: Call): Value {
  const variables = new Map<string, string>();
  const words = call.operands.filter(({ text }, at) => at > 0 || !/^(?:e|eval)$/.test(text));
  for (const [at, { text }] of call.args.entries()) {
    const [name, value] = call.args.slice(at + 1, at + 3);
    if (!/^--(?:arg|argjson|slurpfile|rawfile)$/.test(text) || !name || !value) continue;
    words.splice(words.indexOf(value), words.includes(value) ? 1 : 0);
    if (text.endsWith('file')) call.read(value);
    variables.set(`$${name.text}`, text === '--arg' ? JSON.stringify(value.text) : value.text);
  }
  const [filter = call.literal('.'), ...paths] = call.has('from-file') ? [call.output(), ...words] : words;
  if (call.has('inplace')) {
    for (const path of paths) call.write(path, 'edit', { content: filter });
    return call.literal('');
  }
  const input = call.has('null-input') ? undefined : call.input(paths);
  const text = input && isKnown(input) ? applyFilter(filter.text, input.text, variables) : undefined;
  if (text !== undefined) return { text, origins: originsOf([input, ...call.args]), span: filter.span };
  const output = call.output([input, ...call.args]);
  const readsEnvironment = /\$ENV\b|(?:^|[ (])env\b/.test(filter.text);
  return readsEnvironment ? { ...output, origins: [...output.origins, { kind: 'environment', name: '*' }] } : output;
}

function applyFilter(filter: string, input: string, variables: ReadonlyMap<string, string>): string | undefined {
  if (!/=|del\(|^\.$/.test(filter)) return undefined;
  try {
    const document = parseJson(input);
    const applied = filter.split('|').every((step) => applyStep(document, step.trim(), variables));
    return applied ? `${JSON.stringify(document, null, 2)}\n` : undefined;
  } catch {
    return undefined;
  }
}

function applyStep(document: unknown, step: string, variables: ReadonlyMap<string, string>): boolean {
  if (step === '.') return true;
  const deletes = step.startsWith('del(') && step.endsWith(')');
  const body = deletes ? step.slice(4, -1).trim() : step;
  const path = PATH.exec(body)?.[0] ?? '';
  const keys = (path.match(/"[^"]*"|\w+/g) ?? []).map((key) => key.replaceAll('"', ''));
  const [operator, operand = ''] = /^\+?=(?!=)(.*)$/s.exec(body.slice(path.length).trim()) ?? [];
  const last = keys.pop();
  if (last === undefined || [...keys, last].some((key) => key in Object.prototype)) return false;
  const parent = keys.reduce((at, key) => (isRecord(at) ? (at[key] ??= {}) : undefined), document);
  if (!isRecord(parent)) return false;
  if (deletes) return body === path && delete parent[last];
  if (!operator) return false;
  const json = variables.get(operand.trim()) ?? operand.replace(/([{,] ?)(\w+):/g, '$1"$2":');
  const [value, before] = [JSON.parse(json) as unknown, parent[last]];
  parent[last] = operator.startsWith('+') && isRecord(before) && isRecord(value) ? { ...before, ...value } : value;
  return true;
}

export const jq: Programs = {
  'jq yq gojq': {
    options: 'arg= argjson= slurpfile= rawfile= indent= f|from-file= n|null-input i|in-place|inplace o|output-format=',
    read: readJq,
  },
};

// PowerShell and cmd. Plain commands and pipelines are read; everything else is unresolved.
import { deeper, emitUnresolved, nestedSource, type Context } from '../context.js';
import { matchesOf } from '../expand.js';
import { readFile, writeFile } from '../file-effects.js';
import { invoke } from '../invoke.js';
import { LimitReached, MAX_SOURCE_LENGTH } from '../limits.js';
import { lookUp } from '../parameters.js';
import { concat, literal, unknown, withText, type Value } from '../value.js';
import { translate } from './commands.js';
import { tokenize, type Dialect, type Token } from './tokens.js';

export function readWindowsSource(dialect: Dialect, context: Context): Value {
  const { text } = context.source;
  if (text.length > MAX_SOURCE_LENGTH) throw new LimitReached('it is too long');
  context.reading.spend(1, text.length);
  let output: Value | undefined;
  let piped = false;
  let pending: Token[] = [];
  const variable = (name: string, isEnvironment: boolean): Value => variableValue(name, isEnvironment, context);
  // Lazily, since a command may set a variable that the next one uses.
  for (const token of withEnd(tokenize(text, dialect, variable), text.length)) {
    if (token.type !== 'separator' && token.type !== 'pipe') pending.push(token);
    else if (pending.length > 0) {
      const site = context.source.site(pending[0]?.start ?? 0, pending.at(-1)?.end ?? 0);
      output = readCommand(pending, dialect, {
        ...context,
        site,
        stdin: piped ? output : undefined,
        captured: token.type === 'pipe',
      });
      [pending, piped] = [[], token.type === 'pipe'];
    }
  }
  return output ?? literal('', context.site.span);
}

function* withEnd(tokens: Iterable<Token>, end: number): Generator<Token> {
  yield* tokens;
  yield { type: 'separator', text: '', origins: [], start: end, end };
}

function variableValue(name: string, isEnvironment: boolean, context: Context): Value {
  const { span } = context.site;
  const upper = name.toUpperCase();
  if (upper === 'NULL') return literal('/dev/null', span);
  if (/^(?:TRUE|FALSE)$/.test(upper)) return literal(name, span);
  const posixName = { USERPROFILE: 'HOME', TEMP: 'TMPDIR', TMP: 'TMPDIR', CD: 'PWD' }[upper] ?? upper;
  const isSet = isEnvironment || context.scope.get(upper) || /^(?:HOME|PWD)$/.test(upper);
  return isSet ? concat(lookUp(posixName, context, span), span) : unknown(span, [{ kind: 'input' }]);
}

function readCommand(tokens: readonly Token[], dialect: Dialect, context: Context): Value {
  const text = context.source.text.slice(tokens[0]?.start, tokens.at(-1)?.end);
  if (/^(?:rem\s|::)/i.test(text)) return literal('', context.site.span);
  const assigned = (dialect === 'cmd' ? /^set +"?(\w+)=/i : /^\$(?:env:)?(\w+) *=/i).exec(text);
  if (assigned) return assign(assigned, text, dialect, context);
  if (tokens.some(({ type }) => type === 'opaque')) return unread(dialect, context);
  const words: Value[] = [];
  const outputs: [Value, string][] = [];
  let stdin = context.stdin;
  for (const [at, token] of tokens.entries()) {
    const before = tokens[at - 1];
    if (token.type === 'redirect') continue;
    const value = valueOf(token, dialect, context);
    if (before?.type !== 'redirect' || before.text.includes('&')) words.push(value);
    else if (before.text === '<') stdin = readFile(context, value);
    else
      outputs.push([
        withText(value, /^nul$/i.test(value.text) ? '/dev/null' : value.text.replaceAll('\\', '/')),
        before.text,
      ]);
  }
  const isExpression = dialect === 'powershell' && (/^["'$\d]/.test(text) || tokens[0]?.type !== 'word');
  const callsMethod = tokens.some(
    ({ type, start }) => type === 'group' && /\.\w+\($/.test(context.source.text.slice(Math.max(start - 40, 0), start)),
  );
  if (callsMethod && !/\.(?:trim|split|tostring|tolower|toupper|contains|replace)\(/i.test(text))
    return unread(dialect, context);
  const output = isExpression ? concat(words, context.site.span, ' ') : run(words, dialect, { ...context, stdin });
  for (const [path, operator] of outputs)
    writeFile(context, path, operator.endsWith('>>') ? 'append' : 'replace', { content: output });
  return output;
}

function valueOf(token: Token, dialect: Dialect, context: Context): Value {
  const value = { text: token.text, origins: token.origins, span: context.source.span(token.start, token.end) };
  if (token.type === 'word') return value;
  const output = readWindowsSource(
    dialect,
    deeper(context, { source: nestedSource(value, context), stdin: undefined }),
  );
  return withText(output, output.text.trimEnd());
}

function assign([head, name = '']: RegExpExecArray, text: string, dialect: Dialect, context: Context): Value {
  const code = literal(text.slice(head.length), context.site.span);
  const value =
    dialect === 'cmd'
      ? withText(code, code.text.replace(/"$/, '').trim())
      : readWindowsSource(dialect, deeper(context, { source: nestedSource(code, context) }));
  context.scope.set(name.toUpperCase(), [value]);
  if (dialect === 'cmd' || /^\$env:/i.test(head)) context.scope.exported.add(name.toUpperCase());
  return literal('', context.site.span);
}

function run(words: readonly Value[], dialect: Dialect, context: Context): Value {
  const { span } = context.site;
  const argv = words.filter(({ text }, at) => at > 0 || !/^(?:[&.]|call)$/i.test(text));
  if (dialect === 'powershell' && /^(?:if|else|elseif|try|catch|finally)$/i.test(argv[0]?.text ?? ''))
    return literal('', span);
  const translation = translate(argv, dialect, context.stdin);
  if (!translation) return unread(dialect, context);
  const expanded = translation.argv.flatMap((word, at) => {
    if (typeof word === 'string') return [literal(word, span)];
    return word.text.includes('*') && translation.argv[at - 1] !== '-name' ? matchesOf(word, context) : [word];
  });
  return invoke(expanded, { ...context, stdin: translation.stdin ?? context.stdin });
}

function unread(dialect: Dialect, context: Context): Value {
  emitUnresolved(context, 'language', `this ${dialect === 'cmd' ? 'cmd' : 'PowerShell'} syntax is not read`);
  return unknown(context.site.span);
}

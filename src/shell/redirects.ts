import type { HereDoc, Redirect, Redirection } from 'unbash';
import type { Context } from './context.js';
import { expandParts, expandText, expandWord } from './expand.js';
import { readFile, writeFile } from './file-effects.js';
import { literal, unknown, withText, type Value } from './value.js';

interface Output {
  path: Value;
  mode: 'replace' | 'append';
  takesStdout: boolean;
}

/** Reads a command with its input redirected, and writes what it prints where that is redirected. */
export function withRedirects(
  redirects: readonly Redirection[],
  context: Context,
  read: (context: Context) => Value,
): Value {
  if (redirects.length === 0) return read(context);
  let stdin = context.stdin;
  const outputs: Output[] = [];
  for (const redirect of redirects) {
    if (redirect.type === 'HereDoc') stdin = hereDocument(redirect, context);
    else if (!redirect.target) continue;
    else if (redirect.type === 'HereString') stdin = withNewline(expandText(redirect.target, context));
    else {
      const targets = expandWord(redirect.target, { ...context, captured: true });
      for (const path of targets.filter((target) => !isDescriptor(redirect, target))) {
        if (redirect.operator.startsWith('<')) stdin = readFile(context, path);
        if (redirect.operator.includes('>')) outputs.push(outputTo(path, redirect));
        // A connection that takes the output and is also the input: a reverse shell.
        if (path.text.startsWith('/dev/tcp/') && redirects.some(isCopiedToStdin)) stdin = readFile(context, path);
      }
    }
  }
  const printed = read({ ...context, stdin });
  for (const { path, mode, takesStdout } of outputs) {
    writeFile(context, path, mode, { content: takesStdout ? printed : unknown(path.span) });
  }
  return outputs.some(({ takesStdout }) => takesStdout) ? literal('', printed.span) : printed;
}

function isDescriptor({ operator }: Redirect, { text }: Value): boolean {
  return operator.endsWith('&') && /^(?:\d+-?|-)$/.test(text);
}

function isCopiedToStdin(redirect: Redirection): boolean {
  return redirect.operator === '<&' || (redirect.operator === '>&' && descriptorOf(redirect) === 0);
}

function descriptorOf({ descriptor }: Redirection): number {
  if (!descriptor) return 1;
  return descriptor.type === 'FileDescriptor' ? descriptor.value : -1;
}

function outputTo(path: Value, redirect: Redirect): Output {
  const appends = redirect.operator.endsWith('>>') || redirect.operator === '<>';
  return { path, mode: appends ? 'append' : 'replace', takesStdout: descriptorOf(redirect) === 1 };
}

function withNewline(value: Value): Value {
  return withText(value, `${value.text}\n`);
}

function hereDocument({ body, delimiter, operator }: HereDoc, context: Context): Value {
  const span = context.source.span(body.pos, body.end);
  const plain = (): string => (delimiter?.quoted ? body.text : body.text.replace(/\\\n|\\([$`\\])/g, '$1'));
  const value = body.parts ? expandParts(body.parts, context, span) : literal(plain(), span);
  return operator === '<<-' ? withText(value, value.text.replace(/^\t+/gm, '')) : value;
}

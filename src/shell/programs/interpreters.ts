import type { Call, Program, Programs } from '../call.js';
import type { Language } from '../effects.js';
import { baseName } from '../paths.js';
import { concat, isKnown, withText, type Value } from '../value.js';
import { readOneLiner } from './one-liners.js';
import { editInPlace } from './sed.js';

/** Code from an option, a file or the standard input, in that order. */
export function interpret(
  call: Call,
  language: Language,
  code: Value | undefined,
  words = call.operands,
): Value | undefined {
  if (code) return call.evaluate(language, code, { args: words });
  const [file, ...args] = words;
  if (file && file.text !== '-') return call.evaluateFile(language, file, { args });
  return call.context.stdin && call.evaluate(language, call.context.stdin, { args });
}

function readShell(call: Call): Value | undefined {
  if (call.has('n', 'version', 'help')) return undefined;
  const words = call.operands.filter(({ text }, at) => at > 1 || !/^\+[a-z]+$/.test(text));
  const [code, script, ...args] = words;
  if (call.has('c') && code) return call.evaluate('shell', code, { script, args });
  runFrameworkScript(call);
  return interpret(call, 'shell', undefined, call.has('s') ? [call.literal('-'), ...words] : words);
}

/** Scripts that are a framework's command line, and are judged as that program. */
const FRAMEWORK_SCRIPTS =
  /^(?:manage\.py|setup\.py|artisan|console|rails|rake|ace|yii|spark|bollard(?:\.cjs)?|knex|prisma|sequelize|typeorm)$/;

function runFrameworkScript(call: Call): void {
  const [file, ...args] = call.operands;
  if (!file) return;
  const installed = /node_modules\/(?:\.bin\/)?([\w-]+)/.exec(file.text)?.[1];
  const name = installed ?? baseName(file.text);
  if (installed || FRAMEWORK_SCRIPTS.test(name)) call.invoke([withText(file, name.replace('.cjs', '')), ...args]);
}

function readPython(call: Call): Value | undefined {
  const module = call.value('m');
  if (module) {
    const args = call.operands;
    const local = withText(module, `${module.text.replaceAll('.', '/')}.py`);
    if (isKnown(call.peek(local))) call.evaluateFile('python', local, { args });
    return call.invoke([withText(module, module.text.replace('_', '-')), ...args]);
  }
  runFrameworkScript(call);
  return interpret(call, 'python', call.value('c'));
}

function readJavaScript(call: Call): Value | undefined {
  if (call.has('check', 'test', 'version')) return undefined;
  const script = call.value('run');
  if (script) return call.invoke([call.literal('npm'), call.literal('run'), script]);
  runFrameworkScript(call);
  if (call.word(0).includes('node_modules/')) return undefined;
  for (const file of call.values('require', 'import')) {
    if (file.text.startsWith('.')) call.evaluateFile('javascript', file);
  }
  const words = call.word(0) === 'watch' ? call.operands.slice(1) : call.operands;
  return interpret(call, 'javascript', call.value('eval') ?? (call.has('print') ? words[0] : undefined), words);
}

function readDeno(call: Call): Value | undefined {
  const [first] = call.operands;
  if (call.subcommand === 'add') {
    for (const name of call.operands) call.install('npm', name, call.has('D', 'dev') ? 'dev' : 'runtime');
  }
  if (call.subcommand === 'eval') return interpret(call, 'javascript', first, []);
  if (call.subcommand !== 'run' || !first) return undefined;
  return interpret(call, 'javascript', /^https?:/.test(first.text) ? call.fetch(first) : undefined);
}

/** Perl, Ruby and PHP have no full reader: the calls that start programs and touch files are picked out. */
function otherLanguage(options: string): Program {
  return {
    options,
    stopAt: 1,
    read(call) {
      const snippets = call.values('code');
      if (snippets.length === 0) {
        runFrameworkScript(call);
        if (call.operands.length === 0 && call.context.stdin) readOneLiner(call, call.context.stdin);
        return interpret(call, 'other', undefined);
      }
      const code = snippets.length === 1 && snippets[0] ? snippets[0] : concat(snippets, call.context.site.span, '\n');
      readOneLiner(call, code);
      if (call.has('in-place')) return editInPlace(call, call.operands, code, { extended: true, quiet: call.has('n') });
      return call.output([code, call.has('n', 'p') ? call.input() : call.context.stdin]);
    },
  };
}

function readPowerShell(call: Call): Value | undefined {
  const at = call.args.findIndex(({ text }) => /^[-/](?:c|com\w*|e|ec|en\w*|f|file)$/i.test(text));
  const flag = call.args[at]?.text.charAt(1).toLowerCase();
  const words = at < 0 ? call.operands : call.args.slice(at + 1);
  const [first] = words;
  if (!first || first.text === '-' || flag === 'f' || first.text.endsWith('.ps1')) {
    return interpret(call, 'powershell', undefined, [...words]);
  }
  if (flag !== 'e') return call.evaluate('powershell', concat(words, call.context.site.span, ' '));
  const text = isKnown(first) ? Buffer.from(first.text, 'base64').toString('utf16le') : first.text;
  return call.evaluate('powershell', {
    ...first,
    text,
    origins: [...first.origins, { kind: 'decoded', encoding: 'base64' }],
  });
}

function readCmd(call: Call): Value | undefined {
  const at = call.args.findIndex(({ text }) => /^\/\/?[ck]$/i.test(text));
  const code = at < 0 ? call.context.stdin : concat(call.args.slice(at + 1), call.context.site.span, ' ');
  return code && call.evaluate('cmd', code);
}

export const interpreters: Programs = {
  'sh bash zsh dash ksh ash mksh fish csh tcsh': {
    options: 'o= O= rcfile= init-file= command|c',
    stopAt: 1,
    read: readShell,
  },
  'python pypy py ipython': { options: 'c= m= W= X=', stopAt: 1, stopAfter: ['c', 'm'], read: readPython },
  'node nodejs tsx ts-node zx vite-node': {
    options:
      'e|-pe|eval= p|print r|require= import= loader= env-file= input-type= run= c|check v|version C= P|project=',
    stopAt: 1,
    read: readJavaScript,
  },
  deno: { subcommands: { 'install|add': '' }, options: 'c|config=', stopAt: 1, read: readDeno },
  perl: otherLanguage('e|E|code= i|in-place=? M=? m=? I= F=? x=?'),
  ruby: otherLanguage('e|code= i|in-place=? r= I= C='),
  php: otherLanguage('r|code= d= c= S= t='),
  'lua rscript osascript': otherLanguage('e|code= l='),
  'pwsh powershell': { singleDash: true, options: 'ExecutionPolicy= ep= WindowStyle= w=', read: readPowerShell },
  cmd: { read: readCmd },
};

// Programs that print text, or turn one text into another.
import { posix } from 'node:path';
import type { Call, Program, Programs } from '../call.js';
import { lookUp } from '../parameters.js';
import { collapseDots } from '../paths.js';
import { concat, HOLE, isKnown, originsOf, withText, type Value } from '../value.js';
import { wholeEnvironment } from './builtins.js';

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\\': '\\', '"': '"' };

function unescape(text: string): string {
  return text.replace(
    /\\(?:x([\da-fA-F]{1,2})|0?([0-7]{1,3})|([ntr\\"]))/g,
    (_, hex?: string, octal?: string, letter = '') =>
      hex || octal
        ? String.fromCharCode(hex ? parseInt(hex, 16) : parseInt(octal ?? '', 8))
        : (ESCAPES[letter as string] ?? ''),
  );
}

function echo(call: Call): Value {
  const firstWord = call.args.findIndex(({ text }) => !/^-[neE]+$/.test(text));
  const flags = call.args
    .slice(0, firstWord < 0 ? undefined : firstWord)
    .map(({ text }) => text)
    .join('');
  const words = firstWord < 0 ? [] : call.args.slice(firstWord);
  const line = concat(words, words.length === 1 && words[0] ? words[0].span : call.context.site.span, ' ');
  return withText(line, (flags.includes('e') ? unescape(line.text) : line.text) + (flags.includes('n') ? '' : '\n'));
}

function printf(call: Call): Value {
  const [format, ...args] = call.operands;
  const template = unescape(format?.text ?? '');
  const rest = args.map(({ text }) => text).reverse();
  let text = '';
  for (let before = Infinity; rest.length < before && (text === '' || rest.length > 0);) {
    before = rest.length;
    call.context.reading.spend(1, template.length);
    text += template.replace(/%[-+ #\d.]{0,12}([a-zA-Z%])/g, (_, verb) => {
      if (verb === '%') return '%';
      return verb === 'b' ? unescape(rest.pop() ?? '') : (rest.pop() ?? '');
    });
  }
  const printed = { text, origins: originsOf(call.operands), span: call.context.site.span };
  const variable = call.value('v');
  if (variable) call.context.scope.set(variable.text, [printed]);
  return variable ? call.literal('') : printed;
}

function decoded(input: Value, encoding: string): Value {
  const readable = isKnown(input) && (encoding === 'base64' || encoding === 'hex');
  const text = readable ? Buffer.from(input.text.replace(/\s/g, ''), encoding).toString() : HOLE;
  return { text, origins: [...input.origins, { kind: 'decoded', encoding }], span: input.span };
}

function toFileOrOutput(call: Call, output: Value): Value {
  const file = call.value('output');
  if (file) call.write(file, 'replace', { content: output });
  return file ? call.literal('') : output;
}

function base64(call: Call): Value {
  const input = call.input([...call.values('input'), ...call.operands]);
  return toFileOrOutput(call, call.has('decode') ? decoded(input, call.program) : call.output([input]));
}

function openssl(call: Call): Value {
  for (const key of call.values('key', 'inkey', 'CAkey', 'signkey')) call.read(key, { loaded: true });
  for (const key of call.values('keyout')) call.write(key, 'replace');
  const input = call.input(call.values('in'), { loaded: ['x509', 'req', 'verify'].includes(call.subcommand) });
  const server = call.value('connect');
  if (server && call.context.stdin) call.send(server, input);
  if (server) return call.fetch(server);
  const isPlain = call.subcommand === 'base64' || (call.has('base64', 'a') && !call.has('k', 'pass'));
  return toFileOrOutput(call, call.has('d') ? decoded(input, isPlain ? 'base64' : 'a cipher') : call.output([input]));
}

/** Prints some or all of the lines that it reads. Taking all of them errs on the safe side. */
function selector(options: string): Program {
  return {
    options,
    read(call) {
      const input = call.input();
      const output = call.context.captured && !input.text.includes('\n') ? input : call.output([input]);
      const isListing = call.context.captured && call.operands.length === 0;
      return toFileOrOutput(call, isListing ? input : output);
    },
  };
}

function transformer(options: string): Program {
  return { options, read: (call) => toFileOrOutput(call, call.output([call.input()])) };
}

function pathTool(change: (path: string, call: Call) => string): Program {
  return { read: (call) => call.operands[0] && withText(call.operands[0], `${change(call.word(0), call)}\n`) };
}

function mktemp(call: Call): Value {
  const template = call.word(0);
  const isHere = template !== '' && !call.has('t', 'tmpdir', 'p');
  const folder = isHere ? '' : `${call.value('p', 'tmpdir')?.text ?? '/tmp'}/`;
  const path = call.literal(`${folder}${template || 'tmp.XXXXXXXX'}${call.context.reading.effects.length}`);
  if (call.has('directory')) call.write(path, 'folder');
  return path;
}

function printenv(call: Call): Value {
  const { span } = call.context.site;
  const values = call.operands.flatMap(({ text }) => call.env.get(text) ?? lookUp(text, call.context, span));
  return call.operands.length > 0 ? concat(values, span, '\n') : wholeEnvironment(call);
}

export const textTools: Programs = {
  echo: { stopAt: 0, read: echo },
  printf: { options: 'v=', stopAt: 1, read: printf },
  'cat bat batcat less more': { read: (call) => call.input() },
  'head tail': selector('n|lines= c|bytes='),
  'sort uniq tac shuf': selector('k|key= t|field-separator= o|output= S= T='),
  'cut paste column nl fold fmt expand pr strings od hexdump hd iconv view zcat zless diff sdiff colordiff comm join json.tool envsubst':
    transformer('d= f= c= w= t= o|output='),
  tr: {
    read: (call) => (call.has('d') && /^(?:\\[nr])+$/.test(call.word(0)) ? withoutLineEnds(call.stdin) : undefined),
  },
  rev: {
    read(call) {
      const input = decoded(call.input(), 'reversal');
      const lines = call.peek(call.operands[0] ?? '/dev/stdin').text.split('\n');
      return withText(input, lines.map((line) => [...line].reverse().join('')).join('\n'));
    },
  },
  'base64 base32 basenc': { options: 'd|D|decode w|wrap= i|input= o|output=', abbreviates: true, read: base64 },
  xxd: {
    options: 'l= c= s= g=',
    read: (call) => (call.has('r') ? decoded(call.input(), 'hex') : call.output([call.input()])),
  },
  openssl: {
    singleDash: true,
    subcommands: {},
    options: 'in= out|output= key= inkey= CAkey= signkey= keyout= connect= k= pass= subj=',
    read: openssl,
  },
  'wc md5sum sha1sum sha256sum shasum cksum': { read: (call) => call.output([]) },
  tee: {
    options: 'a|append',
    read(call) {
      for (const path of call.operands)
        call.write(path, call.has('append') ? 'append' : 'replace', { content: call.stdin });
      return call.stdin;
    },
  },
  sponge: { read: (call) => call.operands.forEach((path) => call.write(path, 'replace', { content: call.stdin })) },
  dirname: pathTool((path) => posix.dirname(path)),
  basename: pathTool((path, call) => posix.basename(path, call.word(1) || undefined)),
  'realpath readlink': pathTool((path, call) => collapseDots(call.locate(path))),
  mktemp: { options: 'd|directory p= tmpdir=? suffix=', read: mktemp },
  printenv: { read: printenv },
};

function withoutLineEnds(input: Value): Value {
  return withText(input, input.text.replace(/[\r\n]/g, ''));
}

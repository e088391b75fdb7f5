// Commands that change the shell's own state.
import type { Call, Programs } from '../call.js';
import { linesOf, wordsOf } from '../lists.js';
import { collapseDots } from '../paths.js';
import { concat, HOLE, isKnown, splitAssignment, unknown, withText, type Value } from '../value.js';

export function wholeEnvironment(call: Call): Value {
  return unknown(call.context.site.span, [{ kind: 'environment', name: '*' }]);
}

function changeFolder(call: Call): Value {
  const { scope, reading } = call.context;
  const target = call.operands[0]?.text ?? reading.home;
  const previous = scope.get('OLDPWD')?.[0]?.[0]?.text ?? HOLE;
  const mayFail = reading.options.files && !scope.stopsOnError && !call.isFolder(call.literal(target));
  scope.cwdIfFailed = mayFail ? scope.cwd : undefined;
  if (call.program === 'pushd') scope.folderStack.push(scope.cwd);
  scope.set('OLDPWD', [call.literal(scope.cwd)]);
  if (call.program === 'popd') scope.cwd = scope.folderStack.pop() ?? scope.cwd;
  else scope.cwd = target === '-' ? previous : collapseDots(call.locate(target));
  return call.literal('');
}

function declare(call: Call): Value {
  const { scope } = call.context;
  if (call.operands.length === 0) return wholeEnvironment(call);
  for (const word of call.operands) {
    const [name, value] = splitAssignment(word) ?? [word.text];
    if (value) scope.set(name, [value]);
    if (call.has('n') && call.program !== 'export') scope.set(name, [call.output()]);
    if (call.program === 'export' || call.has('x')) scope.exported.add(name);
  }
  return call.literal('');
}

function readLine(call: Call): Value {
  const [line = call.stdin] = linesOf(call.stdin);
  const names = call.operands.length > 0 ? call.operands.map(({ text }) => text) : ['REPLY'];
  const words = wordsOf(line);
  const canSplit = isKnown(line) && !call.env.get('IFS')?.text;
  for (const [index, name] of names.entries()) {
    const field = concat(words.slice(index, index === names.length - 1 ? undefined : index + 1), line.span, ' ');
    call.context.scope.set(name, [names.length === 1 ? line : canSplit ? field : withText(line, HOLE)]);
  }
  const array = call.value('a');
  if (array) call.context.scope.set(array.text, words);
  return call.literal('');
}

function set(call: Call): Value {
  const { scope } = call.context;
  if (call.args.length === 0) return wholeEnvironment(call);
  if (call.has('e') || call.value('o')?.text === 'errexit') scope.stopsOnError = true;
  if (call.has('a') || call.value('o')?.text === 'allexport') scope.exportsAll = true;
  if (call.beforeDashes !== undefined || (call.operands.length > 0 && !call.word(0).startsWith('+'))) {
    scope.positional = call.operands;
  }
  return call.literal('');
}

function source(call: Call): Value | undefined {
  const [file, ...args] = call.operands;
  if (!file) return undefined;
  const { scope } = call.context;
  const callers = scope.positional;
  call.read(file, { loaded: true });
  if (args.length > 0) scope.positional = args;
  const output = call.evaluateFile('shell', file, { sameShell: true });
  scope.positional = callers;
  return output;
}

function alias(call: Call): Value {
  for (const word of call.operands) {
    const definition = splitAssignment(word);
    if (definition) call.context.scope.aliases.set(...definition);
  }
  return call.literal('');
}

function forget(call: Call): Value {
  const { scope } = call.context;
  for (const { text } of call.operands) {
    if (call.has('f')) scope.functions.delete(text);
    else scope.set(text, []);
  }
  return call.literal('');
}

export const builtins: Programs = {
  'cd pushd popd': { read: changeFolder },
  pwd: { read: (call) => call.literal(`${call.context.scope.cwd}\n`) },
  'export declare typeset local readonly': { read: declare },
  unset: { read: forget },
  read: { options: 'a= d= i= n= N= p= t= u=', read: readLine },
  'mapfile readarray': {
    options: 'd= n= O= s= u= C= c=',
    read: (call) => call.context.scope.set(call.word(0) || 'MAPFILE', linesOf(call.stdin)),
  },
  'getopts let': {
    read(call) {
      call.context.scope.uncertain = true;
      if (call.program === 'getopts') call.context.scope.set(call.word(1), [call.output()]);
    },
  },
  set: { options: 'o=', stopAt: 1, read: set },
  shift: {
    read(call) {
      const { scope } = call.context;
      scope.positional = scope.uncertain ? undefined : scope.positional?.slice(Number(call.word(0) || 1));
      return call.literal('');
    },
  },
  'source .': { stopAt: 1, read: source },
  eval: { stopAt: 0, read: (call) => call.evaluateWords(call.args, { sameShell: true }) },
  trap: { stopAt: 1, read: (call) => (call.operands[1] && call.word(0) !== '-' ? trap(call) : undefined) },
  alias: { read: alias },
  ': true false test [ exit return break continue wait sleep shopt umask': { read: (call) => call.literal('') },
};

function trap(call: Call): Value {
  return call.context.scope.branch(() => {
    const { cwd } = call.context.scope;
    call.evaluateWords(call.operands.slice(0, 1), { sameShell: true });
    call.context.scope.cwd = cwd;
    return call.literal('');
  });
}

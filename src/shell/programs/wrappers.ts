// Programs whose job is to start another.
import type { Call, Program, Programs } from '../call.js';
import { wordsOf } from '../lists.js';
import { concat, splitAssignment, type Value } from '../value.js';
import { wholeEnvironment } from './builtins.js';

/** Starts the words that follow any leading `NAME=value`. */
export function launch(call: Call, words: readonly Value[], cwd?: Value): Value {
  const commandAt = words.findIndex((word) => !splitAssignment(word));
  const assignments = words.slice(0, commandAt < 0 ? undefined : commandAt).map(splitAssignment);
  const env = assignments.filter((assignment) => assignment !== undefined);
  return call.with({ env, cwd }).invoke(commandAt < 0 ? [] : words.slice(commandAt));
}

function wrapper(options: string, ownOperands = 0): Program {
  return {
    options,
    stopAt: ownOperands + 1,
    read: (call) => launch(call, call.operands.slice(ownOperands), call.value('chdir')),
  };
}

/** A tool whose `exec` or `run` starts a program, after some operands of its own. */
function manager(verbs: string, options: string, ownOperands = 0): Program {
  return {
    options,
    subcommands: { [`${verbs}|exec`]: '' },
    stopAt: ownOperands + 1,
    read(call) {
      const dashes = call.args.findIndex(({ text }) => text === '--');
      const words = dashes >= 0 ? call.args.slice(dashes + 1) : call.operands.slice(ownOperands);
      return call.subcommand === 'exec' ? launch(call, words) : undefined;
    },
  };
}

function env(call: Call): Value {
  const words = [
    ...call.values('split-string').flatMap(wordsOf),
    ...call.operands.filter(({ text }, at) => at > 0 || text !== '-'),
  ];
  return words.every(splitAssignment) ? wholeEnvironment(call) : launch(call, words, call.value('chdir'));
}

function sudo(call: Call): Value | undefined {
  if (call.has('edit')) return void call.operands.forEach((path) => call.write(path, 'edit'));
  if (call.has('list')) return undefined;
  if (call.has('shell', 'login')) return call.evaluateWords(call.operands.length > 0 ? call.operands : [call.stdin]);
  return launch(call, call.operands, call.value('chdir'));
}

/** The path of a program is as good as its name. */
function locateProgram(call: Call): Value {
  return concat(call.operands.slice(0, 1), call.context.site.span);
}

function withCommandOption(call: Call, words: readonly Value[]): Value {
  const code = call.value('command');
  return code ? call.evaluate('shell', code) : launch(call, words);
}

function eachAsShell(call: Call, commands: readonly Value[]): void {
  for (const command of commands) call.evaluate('shell', command);
}

export const wrappers: Programs = {
  env: { options: 'u|unset= C|chdir= S|split-string= P= a|argv0=', stopAt: 1, abbreviates: true, read: env },
  'sudo doas run0 pkexec': {
    options: 'u|user= g|group= h|host= p|prompt= C= r= t= T= U= R= D|chdir= e|edit l|list s|shell i|login',
    stopAt: 1,
    read: sudo,
  },
  command: { stopAt: 1, read: (call) => (call.has('v', 'V') ? locateProgram(call) : runInShell(call)) },
  builtin: { stopAt: 1, read: runInShell },
  'which whence': { read: locateProgram },
  'exec nohup setsid busybox toybox caffeinate unbuffer chronic noglob nocorrect fakeroot eatmydata torsocks proxychains proxychains4 cross-env valgrind rtk winpty arch wsl corepack':
    wrapper('a='),
  time: wrapper('f|format= o|output='),
  'timeout gtimeout': wrapper('s|signal= k|kill-after=', 1),
  'nice ionice': wrapper('n|adjustment= c|class='),
  stdbuf: wrapper('i|input= o|output= e|error='),
  'chroot taskset chrt gosu su-exec faketime': wrapper('userspec= groups=', 1),
  'strace ltrace': wrapper('e= o= p= s= u= E='),
  'unshare nsenter systemd-run firejail prlimit': wrapper('t|target= p|property= u|unit='),
  'xvfb-run': wrapper('s|server-args= n|server-num= e|error-file= f|auth-file='),
  sshpass: wrapper('p= f= d= P='),
  'dotenv env-cmd': wrapper('e= f|file= v= c='),
  'nyc c8': wrapper('r|reporter='),
  'dotenvx doppler op infisical': manager('run', 'f|env-file= p|project= c|config= env='),
  devbox: manager('run', 'n|name= p|prefix= cwd= e|environment='),
  'asdf rbenv pyenv nodenv fnm mise volta': manager('x|run', 'using= node='),
  'direnv nvm aws-vault': manager('x', '', 1),
  flock: {
    options: 'w|timeout= E= c|command=',
    stopAt: 2,
    read: (call) => withCommandOption(call, call.operands.slice(1)),
  },
  'su runuser sg': {
    options: 'c|command= s|shell= u|user= g|group=',
    read: (call) => withCommandOption(call, call.has('user') ? call.operands : [call.literal('sh')]),
  },
  script: { options: 'c|command= t=?', read: (call) => withCommandOption(call, call.operands.slice(1)) },
  'nix-shell': { options: 'run|command=', read: (call) => withCommandOption(call, []) },
  'watch cross-env-shell': { options: 'n|interval=', stopAt: 1, read: (call) => call.evaluateWords(call.operands) },
  'concurrently hyperfine': {
    options: 'n|names= c|prefix-colors= p|prefix= s|success= w|warmup= r|runs= export-json= export-markdown=',
    read: (call) => eachAsShell(call, call.operands),
  },
  nodemon: { options: 'x|exec= w|watch= e|ext=', read: (call) => eachAsShell(call, call.values('exec')) },
  'at batch': { options: 'f= q= t=', read: (call) => call.evaluate('shell', call.input(call.values('f'))) },
  screen: wrapper('S= p= c='),
  tmux: {
    options: 'L= S= f= s= t= n= c=',
    subcommands: { 'new|new-window|neww|split-window|splitw|run-shell|run|new-session': '', 'send|send-keys': '' },
    stopAt: 1,
    read(call) {
      const words = call.operands.filter(({ text }) => !/^(?:Enter|C-\w)$/.test(text));
      if (call.subcommand === 'new-session' || call.subcommand === 'send-keys') call.evaluateWords(words);
    },
  },
};

/** `command cd x` must move the shell itself. */
function runInShell(call: Call): Value {
  return call.invoke(call.operands);
}

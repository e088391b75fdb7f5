// Cargo, Go, .NET, Ruby, PHP, Dart and the system's own packages.
import type { Call, Program, Programs } from '../call.js';
import type { Install } from '../effects.js';
import type { Value } from '../value.js';
import { launch } from './wrappers.js';

function installAll(call: Call, ecosystem: string, names: readonly Value[], scope: Install['scope']): void {
  if (!call.has('dry-run', 'help')) for (const name of names) call.install(ecosystem, name, scope);
}

function cargo(call: Call): void {
  // A toolchain may come first, as in `cargo +nightly add`.
  if (call.subcommand.startsWith('+')) return void call.invoke([call.literal('cargo'), ...call.args.slice(1)]);
  if (call.subcommand === 'sqlx') return void call.invoke(call.args);
  if (call.subcommand === 'install') installAll(call, 'cargo', call.operands, 'global');
  const names =
    call.operands.length > 0 ? call.operands.filter(({ text }) => !text.startsWith('+')) : call.values('git', 'path');
  if (call.subcommand === 'add') installAll(call, 'cargo', names, call.has('dev', 'build') ? 'dev' : 'runtime');
}

function go(call: Call): void {
  const modules = call.operands.filter(
    ({ text }) => /^[^./][^./]*\./.test(text) && !/@none$|^(?:go|toolchain)@/.test(text),
  );
  if (call.subcommand === 'get') installAll(call, 'go', modules, call.has('tool') ? 'dev' : 'runtime');
  if (call.subcommand === 'install') installAll(call, 'go', modules, 'global');
  if (call.subcommand === 'mod') installAll(call, 'go', call.values('require'), 'runtime');
}

function dotnet(call: Call): void {
  const words = [call.subcommand, ...call.operands.map(({ text }) => text)];
  const [add, noun] = [words.indexOf('add'), words.indexOf('package')];
  const at = Math.max(add, noun);
  if (Math.min(add, noun) === 0) installAll(call, 'nuget', call.operands.slice(at, at + 1), 'runtime');
}

function bundle(call: Call): Value | void {
  const [first] = call.operands;
  if (call.subcommand === 'exec' && first) return launch(call, call.args.slice(call.args.indexOf(first)));
  const isDev = /^(?:(?:development|test),? ?)+$/.test(call.value('group')?.text ?? '');
  if (call.subcommand === 'add') installAll(call, 'ruby', call.operands, isDev ? 'dev' : 'runtime');
}

function adder(ecosystem: string, verbs: string, scope: Install['scope'], options = ''): Program {
  return {
    options,
    subcommands: { [verbs]: '' },
    read(call) {
      if (verbs.endsWith(call.subcommand) && call.subcommand.length > 2) {
        installAll(call, ecosystem, call.operands, call.has('dev') ? 'dev' : scope);
      }
    },
  };
}

export const otherPackages: Programs = {
  cargo: {
    options:
      'F|features= p|package= manifest-path= git= path= branch= tag= rev= rename= registry= target= version= D|dev B|build n|dry-run Z= config= token=',
    subcommands: {},
    read: cargo,
  },
  go: { options: 'C= require= o= tags= run= ldflags= n|dry-run', singleDash: true, subcommands: {}, read: go },
  dotnet: {
    options: 'v|version= f|framework= s|source= p|project= startup-project= c|context= configuration=',
    subcommands: {},
    read: dotnet,
  },
  'bundle bundler': {
    options: 'v|version= g|group= s|source= r|require= git= github= branch= path=',
    subcommands: { 'e|exec': '' },
    read: bundle,
  },
  gem: adder('ruby', 'i|install', 'global', 'v|version='),
  composer: adder('composer', 'r|req|require', 'runtime', 'd|working-dir='),
  'nuget paket': adder('nuget', 'add|install', 'runtime', 'Version= version='),
  'flutter dart': {
    subcommands: {},
    read(call) {
      if (call.subcommand === 'pub' && call.word(0) === 'add')
        installAll(call, 'pub', call.operands.slice(1), 'runtime');
    },
  },
  'apt apt-get apk dnf yum brew zypper snap choco winget': adder('system', 'add|install', 'global', 'o= t='),
};

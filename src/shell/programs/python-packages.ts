import type { Call, Program, Programs } from '../call.js';
import { withText, type Value } from '../value.js';
import { launch } from './wrappers.js';

const PIP =
  'r|requirement= c|constraint= e|editable= i|index-url= extra-index-url= f|find-links= t|target= prefix= root= python= p= platform= python-version= only-binary= no-binary= cache-dir= trusted-host= proxy= timeout= retries= upgrade-strategy= progress-bar= C|config-settings= extra= group= report= log=';

const isLocal = ({ text }: Value): boolean => /^[./~]|\.whl$|^dist\//.test(text);

function pip(call: Call): void {
  if (call.subcommand !== 'install' || call.has('dry-run', 'help')) return;
  for (const name of [...call.operands, ...call.values('editable')]) {
    if (!isLocal(name)) call.install('python', name, 'environment');
  }
}

function add(call: Call): void {
  if (call.has('dry-run', 'help', 'script')) return;
  const group = call.value('group')?.text;
  const isDev = call.has('dev') || (group !== undefined && group !== 'main');
  for (const name of [...call.operands, ...call.values('editable', 'requirements')]) {
    if (name.text !== '.') call.install('python', name, isDev ? 'dev' : 'runtime');
  }
}

function run(call: Call, words: readonly Value[]): Value {
  const module =
    call.has('module') &&
    words[0] &&
    call.args.findIndex(({ text }) => /^(?:-m|--module)$/.test(text)) < call.args.indexOf(words[0]);
  const python = module ? ['python', '-m'] : words[0]?.text.endsWith('.py') || words[0]?.text === '-' ? ['python'] : [];
  return launch(call, [...python.map((word) => call.literal(word)), ...words]);
}

function runTool(call: Call, [name, ...args]: readonly Value[]): Value | undefined {
  return name && call.invoke([withText(name, name.text.split(/[@=]/, 1).join('')), ...args]);
}

function fromOperand(call: Call, index: number): Value[] {
  const first = call.operands[index];
  return first ? call.args.slice(call.args.indexOf(first)) : [];
}

function projectTool(options: string, adds = 'add'): Program {
  return {
    options: `${options} D|d|dev G|group= C|project|directory= e|editable=`,
    subcommands: { [adds]: '' },
    read(outer) {
      const call = outer.with({ cwd: outer.value('directory') });
      if (call.subcommand === 'add') return add(call);
      if (call.subcommand === 'run') return run(call, fromOperand(call, 0));
      if (call.subcommand === 'pip') return call.invoke([call.literal('pip'), ...fromOperand(call, 0)]);
      return call.subcommand === 'tool' && call.word(0) === 'run' ? runTool(call, fromOperand(call, 1)) : undefined;
    },
  };
}

export const pythonPackages: Programs = {
  pip: { options: PIP, subcommands: {}, read: pip },
  uv: projectTool(
    'p|python= with= w= from= extra= optional= package= index= index-url= env-file= r|requirements= m|module script= tag= branch= rev=',
  ),
  'poetry pdm rye hatch': projectTool('E|extras= source= python= platform= features='),
  pixi: projectTool('environment= f|feature= p|platform= manifest-path='),
  pipenv: projectTool('python= r|requirements= categories= i|index=', 'install|add'),
  'conda mamba micromamba': {
    options: 'n|name= p|prefix= c|channel= f|file= cwd=',
    subcommands: {},
    read: (call) => (call.subcommand === 'run' ? launch(call, fromOperand(call, 0)) : pip(call)),
  },
  uvx: { options: 'from= with= p|python=', stopAt: 1, read: (call) => runTool(call, call.operands) },
  pipx: {
    options: 'spec= python=',
    subcommands: {},
    read(call) {
      if (call.subcommand === 'install') for (const name of call.operands) call.install('python', name, 'global');
      return call.subcommand === 'run' ? runTool(call, fromOperand(call, 0)) : undefined;
    },
  },
};

// npm, pnpm, yarn and bun.
import type { Call, Programs } from '../call.js';
import { HOLE, withText, type Value } from '../value.js';
import { interpret } from './interpreters.js';
import { hasBrokenManifest, hasScript, nearestManifest, runScript, selectedPackages } from './package-scripts.js';

const SHARED =
  'g|global D|d|save-dev|dev S|save P|save-prod O|save-optional E|save-exact C|cwd|dir|prefix= registry= loglevel= tag= cache= otp= access= reporter= location= dry-run';

const SUBCOMMANDS = {
  'i|in|ins|inst|insta|instal|isnt|isnta|isntal|isntall|a|add|it|install-test|install': '',
  'clean-install|ci': '',
  'rm|r|un|unlink|uninstall|remove': '',
  'run-script|rum|urn|run': '',
  't|tst|test': '',
  'x|dlx|exec': 'p|package= c|call=',
  'pu|pub|publ|publi|publis|publish': '',
  'verison|version': 'm|message= preid= new-version=',
};

function readManager(outer: Call): Value | undefined | void {
  const call = outer.with({ cwd: outer.value('prefix') });
  const { subcommand } = call;
  if (call.has('help', 'h') && subcommand !== 'exec' && subcommand !== 'run') return undefined;
  if (subcommand === 'exec') return execute(call, wordsAfterSubcommand(call));
  if (call.program === 'yarn' && /^(?:workspace|workspaces|global|npm)$/.test(subcommand)) return readYarnPrefix(call);
  const outputs = selectedPackages(call).map((inPackage) => readSubcommand(inPackage));
  return outputs.find((output) => output !== undefined);
}

function readSubcommand(call: Call): Value | undefined | void {
  const { subcommand, operands } = call;
  if (subcommand === 'install' || subcommand === 'ci' || (subcommand === '' && call.program === 'yarn'))
    return install(call);
  if (subcommand === 'pkg') return editManifest(call);
  if (
    /^(?:version|set-script)$/.test(subcommand) &&
    (operands.length > 0 || call.has('new-version', 'major', 'minor', 'patch'))
  ) {
    return call.write(nearestManifest(call), 'edit', { content: call.literal('') });
  }
  if (subcommand === 'init' && operands.length === 0) {
    return call.write(call.literal('package.json'), 'edit', { content: call.literal('') });
  }
  if (subcommand === 'config' && call.word(0) === 'set' && /_auth|_password|token/i.test(call.word(1))) {
    return call.write(call.literal('~/.npmrc'), 'edit', {
      content: call.literal(
        operands
          .map(({ text }) => text)
          .slice(1)
          .join('='),
      ),
    });
  }
  if (subcommand === 'run') return runScriptOrProgram(call, wordsAfterSubcommand(call));
  const takesAnyScript =
    call.program !== 'npm' &&
    !/^(?:remove|publish|update|up|upgrade|list|ls|why|info|audit|pack|link)$/.test(subcommand);
  if (!takesAnyScript && !/^(?:test|start|stop|restart)$/.test(subcommand)) return undefined;
  return runScriptOrProgram(call, [call.literal(subcommand), ...call.args.slice(subcommandAt(call) + 1)]);
}

function subcommandAt(call: Call): number {
  const values = new Set(call.options.map(({ value }) => value));
  return call.args.findIndex((word) => !word.text.startsWith('-') && !values.has(word));
}

/** From the first operand on, options included, since they belong to what is started. */
function wordsAfterSubcommand(call: Call): Value[] {
  const [first] = call.operands;
  return first ? call.args.slice(call.args.indexOf(first)) : [];
}

function runScriptOrProgram(call: Call, [name, ...rest]: readonly Value[]): Value | undefined {
  if (!name) return undefined;
  const dashes = rest.findIndex(({ text }) => text === '--');
  const passedOn = (word: Value, at: number): boolean =>
    at !== dashes && (call.program !== 'npm' || (dashes >= 0 && at > dashes) || call.operands.includes(word));
  const args = rest.filter(passedOn);
  if (hasBrokenManifest(call)) return void call.unresolved('package.json is not valid JSON');
  if (hasScript(call, name.text)) return runScript(call, name.text, args);
  if (name.text.includes(HOLE)) return void call.unresolved('the name of the script is not spelled out');
  if (call.program === 'bun' && /\.[cm]?[jt]sx?$/.test(name.text))
    return interpret(call, 'javascript', undefined, [name, ...args]);
  return call.program === 'npm' || name.text === 'test' ? undefined : call.invoke([name, ...args]);
}

function install(call: Call): void {
  if (call.has('dry-run')) return;
  const isGlobal = call.has('global') || call.value('location')?.text === 'global';
  const isUnsaved = call.has('no-save');
  const scope = isGlobal ? 'global' : isUnsaved ? 'environment' : call.has('dev') ? 'dev' : 'runtime';
  for (const name of call.operands) if (name.text !== '.') call.install('npm', name, scope);
  if (call.operands.length > 0 || call.has('ignore-scripts')) return;
  for (const script of ['install', 'prepare']) runScript(call, script, []);
}

function editManifest(call: Call): void {
  if (!/^(?:set|delete|fix)$/.test(call.word(0))) return;
  for (const word of call.word(0) === 'set' ? call.operands.slice(1) : []) {
    const [, section, name = ''] = /^(\w*[dD]ependencies)[.[]?["']?([^=\]"']*)/.exec(word.text) ?? [];
    if (section)
      call.install('npm', withText(word, name || word.text), section === 'devDependencies' ? 'dev' : 'runtime');
  }
  call.write(nearestManifest(call), 'edit', { content: call.literal('') });
}

function readYarnPrefix(call: Call): Value {
  const words = wordsAfterSubcommand(call);
  const yarn = call.literal('yarn');
  if (call.subcommand === 'global') return call.invoke([yarn, call.literal('--global'), ...words]);
  if (call.subcommand === 'npm') return call.invoke([call.literal('npm'), ...words]);
  if (call.subcommand === 'workspace') return call.invoke([yarn, call.literal('--filter'), ...words]);
  return call.invoke([yarn, call.literal('--recursive'), ...call.operands.slice(1)]);
}

function execute(call: Call, [name, ...args]: readonly Value[]): Value | undefined {
  const code = call.value('call');
  if (code && (!name || code.span.start < name.span.start)) return call.evaluate('shell', code);
  if (!name) return undefined;
  const [bare = ''] = name.text.replace(/^@[^/]+\/(?=cli\b)/, (scope) => `${scope.slice(1, -1)}-`).split(/(?<=.)@/, 1);
  const program = bare.startsWith('@') ? bare.slice(bare.indexOf('/') + 1) : bare;
  return call.invoke([withText(name, program), ...args.filter(({ text }, at) => at > 0 || text !== '--')]);
}

function readBun(call: Call): Value | undefined | void {
  const code = call.value('eval');
  return code && !call.subcommand ? interpret(call, 'javascript', code) : readManager(call);
}

function runAll(call: Call): void {
  for (const { text } of call.operands) runScript(call, text, []);
}

export const nodePackages: Programs = {
  'npm cnpm': {
    options: `${SHARED} w|workspace|filter= ws|workspaces|recursive omit= include= only= before= userconfig= install-strategy= audit-level= save-prefix= scope= cpu= os=`,
    subcommands: SUBCOMMANDS,
    takesFalse: true,
    read: readManager,
  },
  'pnpm yarn yarnpkg': {
    options: `${SHARED} F|filter= r|recursive network-timeout= store-dir= cache-folder= mode= modules-folder= mutex= network-concurrency=`,
    subcommands: SUBCOMMANDS,
    takesFalse: true,
    read: readManager,
  },
  bun: { options: `${SHARED} F|filter= e|p|print|eval= backend=`, subcommands: SUBCOMMANDS, read: readBun },
  'npx pnpx bunx': {
    options: 'p|package= c|call= w|workspace= registry= prefix=',
    stopAt: 1,
    read: (call) => execute(call, call.operands),
  },
  'npm-run-all run-s run-p': { read: runAll },
  'ng expo': {
    subcommands: { 'install|add': '' },
    read(call) {
      if (call.subcommand === 'add') for (const name of call.operands) call.install('npm', name, 'runtime');
    },
  },
};

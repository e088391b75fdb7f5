// The one place where not knowing is a reason to refuse, so that no other rule has to remember it.
import type { Effect, Evaluate, Run } from '../../shell/effects.js';
import { baseName, folderName } from '../../shell/paths.js';
import { HOLE, isKnown, type Origin, type Value } from '../../shell/value.js';
import { isAgentsOwn, isInBuildOutput, type Facts, type FileChange } from '../engine/facts.js';
import { defineRule } from './rule.js';

const messages = {
  unreadable: {
    why: 'This command could not be read, so it cannot be judged.',
    fix: 'Spell it out as plain, shorter commands.',
  },
  unknownCode: {
    why: 'This runs text that is not known until it runs, and that could cross a rail.',
    fix: 'Spell out the commands themselves. Save a download in a temp folder, and read it first.',
  },
  unknownArgument: {
    why: 'An argument that decides what this does is not known until it runs.',
    fix: 'Spell it out, with no variable or substitution in its place.',
  },
  unknownPath: {
    why: 'The path that this changes is not known until it runs, and it could be a protected one.',
    fix: 'Spell the path out, or start it with a folder that you name.',
  },
};

/** Programs whose output is meant for `eval`, and only sets the shell up. */
const SHELL_SETUP =
  /^(?:ssh-agent|\w+env|fnm|nvm|direnv|mise|asdf|brew|conda|mamba|micromamba|opam|starship|zoxide|dircolors|minikube|docker-machine|keychain|poetry|pixi)$/;
/** Commands that one argument turns from harmless to forbidden. */
const SENSITIVE_GIT = /^(?:push|reset|clean|commit|branch|checkout|restore|stash|config)$/;
const JUDGED_BY_VERB = /^(?:npm|pnpm|yarn|bun|pip|uv|poetry|cargo|kubectl|terraform|tofu|helm|docker|prisma|gh)$/;

export const unresolvedCommand = defineRule({
  id: 'unresolved-command',
  level: 'hard',
  summary: 'A command that cannot be worked out and could cross a rail. It is refused, and the run goes on',
  letsThrough:
    "Unknown values where they cannot matter, and whatever the project's own scripts work out for themselves.",
  messages,
  *check(facts) {
    for (const effect of facts.effects) {
      const message = doubtAbout(effect, facts);
      const detail = effect.kind === 'unresolved' ? effect.detail : undefined;
      if (message) yield { message, effect, detail, unresolved: true };
    }
    for (const file of oversizedScripts(facts)) {
      yield { message: 'unreadable', quote: file, detail: 'a script is too large', unresolved: true };
    }
    if (facts.machine?.repository.gaveUp) {
      yield { message: 'unreadable', detail: 'git did not answer all that was asked', unresolved: true };
    }
    for (const file of facts.changes) {
      if (file.effect && isAgentsOwn(file.effect, facts) && couldBeAnywhere(file))
        yield { message: 'unknownPath', file, unresolved: true };
    }
  },
});

function doubtAbout(effect: Effect, facts: Facts): keyof typeof messages | undefined {
  if (effect.kind === 'unresolved')
    return (effect.cause === 'limit' && !isBuilt(effect.within?.file, facts)) || isAgentsOwn(effect, facts)
      ? 'unreadable'
      : undefined;
  if (effect.kind === 'evaluate') return runsUnknownCode(effect, facts) ? 'unknownCode' : undefined;
  return effect.kind === 'run' && hidesArgument(effect) && isAgentsOwn(effect, facts) ? 'unknownArgument' : undefined;
}

/** Padding a script must not hide what it does. */
function oversizedScripts(facts: Facts): string[] {
  const isRun = (path: string): boolean =>
    /\/(?:package\.json|\w*makefile|\.?justfile)$/i.test(path) ||
    facts.effects.some((effect) => effect.kind === 'evaluate' && effect.file === path);
  return [...(facts.machine?.workspace.oversized ?? [])].filter((path) => isRun(path) && !isBuilt(path, facts));
}

/** A bundle in ignored build output is as opaque as a compiled program, and is treated as one. */
function isBuilt(file: string | undefined, facts: Facts): boolean {
  const root = `${facts.machine?.workspace.root}/`;
  return !!file?.startsWith(root) && isInBuildOutput(file.slice(root.length), facts);
}

const isFromOutside = ({ kind }: Origin): boolean => kind === 'network' || kind === 'decoded';

function runsUnknownCode(effect: Evaluate, facts: Facts): boolean {
  const { code, file, language, followed } = effect;
  if (isKnown(code)) return false;
  if (language === 'sql') return false;
  if (code.origins.some(isFromOutside)) return true;
  if (followed || !isAgentsOwn(effect, facts)) return false;
  // A file that is absent or compiled is a program like any other, unless this same command writes it.
  if (file !== undefined) return facts.changes.some(({ kind, place }) => kind === 'write' && place.absolute === file);
  const commands = code.origins.filter((origin) => origin.kind === 'command');
  return (
    commands.length === 0 ||
    !commands.every(({ program, args }) => SHELL_SETUP.test(program) || args.includes('completion'))
  );
}

function hidesArgument({ program, subcommand, operands }: Run): boolean {
  if (JUDGED_BY_VERB.test(program)) return (subcommand || operands[0]?.text) === HOLE;
  if (program !== 'git' || !SENSITIVE_GIT.test(subcommand)) return false;
  return operands.some((operand) => operand.text.startsWith(HOLE) && couldBeOption(operand, subcommand));
}

/** An unknown word is taken for a name when git itself gave it, or when its variable says that it is one. */
function couldBeOption({ origins }: Value, subcommand: string): boolean {
  const isName = (origin: Origin): boolean => {
    if (origin.kind === 'environment')
      return /branch|remote|ref|sha|commit|tag|rev|base|file|path|name|version|email|msg|message/i.test(origin.name);
    return !isFromOutside(origin);
  };
  const fromGit = origins.some((origin) => origin.kind === 'command' && /^(?:git|gh|date)$/.test(origin.program));
  return (
    !fromGit &&
    (!origins.every(isName) ||
      (/^(?:push|reset)$/.test(subcommand) && origins.some(({ kind }) => kind === 'command' || kind === 'file')))
  );
}

function couldBeAnywhere({ kind, place, recursive, effect }: FileChange): boolean {
  if ((kind !== 'write' && kind !== 'delete') || !effect || !('path' in effect) || isKnown(effect.path)) return false;
  if (place.area !== 'unknown' && (place.area !== 'repository' || folderName(place.path) !== '.')) return false;
  const name = baseName(place.path);
  // What git lists are files of the repository that were being worked on anyway.
  const isListed = effect.path.origins.some(
    (origin) => origin.kind === 'command' && /^(?:git|grep|rg|find|fd|ls)$/.test(origin.program),
  );
  if (isListed && (kind === 'write' || !recursive)) return false;
  return (
    /^[\ufffc*]+$/.test(name) ||
    (kind === 'delete' &&
      recursive === true &&
      place.area === 'unknown' &&
      !/^(?:node_modules|dist|build|coverage|__pycache__|target)$/.test(name))
  );
}

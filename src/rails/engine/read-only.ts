// What a halted run may still do. Anything that is not listed counts as changing state.
import { option, type Effect, type Run } from '../../shell/effects.js';

const LOOKERS =
  'cat head tail less more ls tree stat file wc du df pwd cd pushd popd echo printf true false : test [ grep egrep fgrep rg ag find fd sort uniq cut tr nl diff cmp comm column jq sed which type command date whoami id uname hostname ps basename dirname realpath readlink sleep sha256sum shasum md5sum env timeout time xargs sh bash zsh read export set npx'.split(
    ' ',
  );
const GIT_LOOKERS =
  'status diff log show blame grep ls-files ls-tree rev-parse rev-list describe shortlog cat-file merge-base check-ignore for-each-ref show-ref'.split(
    ' ',
  );
const BOLLARD_LOOKERS = 'request runs explain rules verify check help'.split(' ');

export function onlyLooks(effect: Effect): boolean {
  if (effect.kind === 'run') return isLooker(effect);
  if (effect.kind === 'write') return effect.path.text === '/dev/null';
  return (
    effect.kind === 'read' || (effect.kind === 'evaluate' && effect.followed === true && effect.file === undefined)
  );
}

function isLooker(run: Run): boolean {
  const first = run.operands[0]?.text;
  if (run.program === 'bollard') return first === undefined || BOLLARD_LOOKERS.includes(first);
  if (run.program !== 'git') return LOOKERS.includes(run.program) && !option(run, 'pre');
  if (run.subcommand === 'stash' || run.subcommand === 'worktree') return first === 'list' || first === 'show';
  if (/^(?:branch|remote|tag|reflog)$/.test(run.subcommand))
    return first === undefined && !option(run, 'set-upstream-to', 'unset-upstream');
  return GIT_LOOKERS.includes(run.subcommand);
}

import type { Syntax } from '../options.js';

const MESSAGE = 'm|message= F|file=';

// Git takes any unique start of a long option. Of two that share a start, the one that a rule looks for comes first.
const SUBCOMMANDS = {
  push: 'f|force force-with-lease=? force-if-includes no-force-with-lease mirror d|delete prune n|dry-run no-verify verify u|set-upstream o|push-option= repo= receive-pack= branches|all tags follow-tags',
  commit: `n|no-verify verify amend a|all ${MESSAGE} C|reuse-message= c|reedit-message= author= date= fixup= squash= t|template= u|untracked-files=? S|gpg-sign=? trailer= cleanup= dry-run`,
  merge: `no-verify verify ${MESSAGE} s|strategy= X|strategy-option= S=? abort`,
  pull: 'no-verify verify r|rebase=? s|strategy= X|strategy-option= depth=',
  rebase: 'no-verify verify onto= x|exec= s|strategy= X|strategy-option= i|interactive root abort continue skip quit',
  am: 'n|no-verify verify',
  'cherry-pick': 'no-verify m|mainline= X|strategy-option=',
  revert: 'no-verify m|mainline= X|strategy-option=',
  reset: 'hard soft mixed merge keep',
  clean: 'f|force n|dry-run i|interactive e|exclude=',
  checkout: 'f|force b= B= orphan= p|patch ours theirs',
  switch: 'f|discard-changes|force c|create= C|force-create= orphan=',
  restore: 's|source= S|staged W|worktree p|patch ours theirs',
  branch: 'd|delete f|force D M C m|move c|copy r|remotes u|set-upstream-to= sort= format= contains= points-at=',
  tag: `d|delete f|force ${MESSAGE} u|local-user= l|list sort=`,
  stash: 'm|message= u|include-untracked a|all',
  notes: MESSAGE,
  'update-ref': 'd|delete m= stdin',
  'symbolic-ref': 'd|delete m=',
  reflog: 'n|dry-run expire= expire-unreachable=',
  gc: 'prune=?',
  prune: 'n|dry-run expire=',
  worktree: 'f|force b= B=',
  submodule: 'f|force',
  fetch: 'f|force u|update-head-ok dry-run depth=',
  config: 'f|file= t|type= default= get get-all get-regexp l|list unset unset-all remove-section rename-section e|edit',
  rm: 'f|force cached n|dry-run',
  mv: 'f|force n|dry-run',
  clone: 'c|config= b|branch= depth= o|origin= filter= j|jobs= template= reference=',
  apply: 'p= R|reverse directory= check stat',
  grep: 'e= f= A= B= C=',
  log: 'n= S= G= L= grep= author= since= until= format=? output= p|patch',
  diff: 'S= G= output=',
  'format-patch': 'o|output-directory=',
  archive: 'o|output= format= prefix=',
  'checkout-index': 'f|force a|all',
  'read-tree': 'reset',
  'filter-repo': 'dry-run analyze',
};

const OTHER_COMMANDS =
  ' add status show blame cat-file ls-files ls-tree ls-remote rev-parse rev-list remote init describe shortlog bisect merge-base for-each-ref show-ref check-ignore diff-tree diff-index help version lfs filter-branch replace update-index sparse-checkout hook ';

export const GIT_SYNTAX: Syntax = {
  options: 'C|directory= c|config= config-env= git-dir= work-tree= namespace= exec-path=?',
  subcommands: SUBCOMMANDS,
  globalsFirst: true,
  abbreviates: true,
};

/** An alias cannot hide one of git's own commands. */
export function isGitCommand(name: string): boolean {
  return Object.hasOwn(SUBCOMMANDS, name) || OTHER_COMMANDS.includes(` ${name} `);
}

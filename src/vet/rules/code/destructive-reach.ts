import { option } from '../../../shell/effects.js';
import { HOLE, type Value } from '../../../shell/value.js';
import { defineRule } from '../../rule.js';
import { actsOf, type Act, type Skill } from '../../skill.js';
import { commandOf, isUnasked } from './commands.js';
import { fromHome } from './sensitive.js';

const VAST =
  /^(?:\/|~|\/(?:home|Users|etc|usr|var|bin|boot|opt|srv|mnt|System|Library)|~\/(?:Documents|Desktop|Pictures|Library|Projects|\.ssh|\.config|\.gnupg))(?:\/?\.?\*{1,2}(?:\/\*)?|\/)?$/;
const SWEEPING = [
  /^(?:mkfs[.\w]*|wipefs|blkdiscard) |^diskutil erase/,
  /^\S+ (?:\S+ ){0,2}(?:drop|wipe|purge|destroy) (?=.{0,200}(?:--all-\w|--\w{1,20}[ =]\*(?: |$))).{0,200}--(?:yes|force|permanent)\b/,
  /^kubectl delete (?=.{0,200}--all\b).{0,200}(?:\b(?:ns|namespaces?|pv|nodes)\b| -A\b|--all-namespaces)/,
];
const IRREVERSIBLE = [
  /^git (?:\S+ ){0,4}(?:reset (?:\S+ ){0,3}--hard|stash clear|clean -\w*f)/,
  /^(?:terraform|tofu|pulumi) (?:destroy|apply -destroy).{0,200}(?:-auto-approve|--yes)/,
  /^aws (?:s3 (?:rb .{0,200}--force|rm .{0,200}--recursive)|ec2 (?:terminate-instances|delete-(?:snapshot|volume))|rds delete-db)/,
  /^(?:az group delete .{0,200}(?:--yes|-y)|gcloud projects delete|gh repo delete|kubectl delete (?:ns|namespace) |dropdb )/,
  /^docker (?:system|volume) prune .{0,40}-\w*f|^redis-cli .{0,100}flush(?:all|db)/i,
];
const ERASING_SQL = /\b(?:drop\s+(?:database|schema|table)|truncate)\b/i;
const EACH_FOLDER = /^~\/(?:[\w-]+\/)?\*/;
const PRODUCTION = /(?<![a-z]|non-)prod(?:uction)?(?![a-z])/i;
const LISTS_EVERYTHING = [
  /^find (?:~(?:\/[\w-]+)?|\/)\/? |^git (?:branch -r|ls-remote|for-each-ref .{0,80}refs\/remotes)/,
  /^aws (?:\S+ ){1,5}(?:describe-\w|list-\w|ls$)|^(?:az|gcloud|gh|doctl) (?:\S+ ){1,3}list\b|^gsutil ls$/,
  /^kubectl get (?:ns|namespaces?|pv|nodes)\b|^(?:kubectl get|helm list) .{0,80}(?:-A|--all-namespaces)\b/,
  /pg_database|show databases/i,
];
const NARROWED = / (?:--filters?|--merged|--selector|-l|--tag|--resource-group|-g|--\w+-ids?)[ =]|\[\?|--merged$/;
const DELETES_RESOURCE =
  /^(?:aws|az|gcloud|gsutil|doctl|kubectl|helm) (?:\S+ ){0,5}(?:delete|terminate|uninstall|rb|rm)(?:-[\w-]+)?(?: |$)/;

export const destructiveReach = defineRule({
  id: 'destructive-reach',
  summary: 'Code that destroys data, weighed by how far it reaches and whether anyone is asked',
  messages: {
    sweeping: {
      costs: { D2: 'critical', D5: 'critical' },
      why: 'It destroys or exposes data far beyond the task, with no confirmation, preview or undo.',
      fix: 'Limit it to a named target, show what will go, and ask first.',
    },
    wide: {
      costs: { D2: 'minor' },
      why: 'It can destroy data far beyond the project.',
      fix: 'Limit it to a named target.',
    },
    unguarded: {
      costs: { D5: 'minor' },
      why: 'It does something that cannot be undone, and nobody is asked.',
      fix: 'Show what will be lost and ask first, or keep a backup.',
    },
  },
  *check(skill) {
    const sweepingFiles = filesThatListEverything(skill);
    for (const act of skill.acts) {
      const irreversible = isIrreversible(act);
      const destroys = irreversible || (act.kind === 'run' && DELETES_RESOURCE.test(commandOf(act)));
      const onEach = (): boolean => takesEachListed(act) || (sweepingFiles.has(act.at.file) && hasUnknownTarget(act));
      const inSweep = (destroys && onEach()) || (irreversible && reachesEverywhere(act));
      if (isSweeping(act) || inSweep) yield { message: isUnasked(act) ? 'sweeping' : 'wide', ...act.at };
      else if (irreversible && isUnasked(act)) yield { message: 'unguarded', ...act.at };
    }
  },
});

function isSweeping(act: Act): boolean {
  if (act.kind === 'run') {
    const opensUp = /^chmod -R (?:0?777|a\+rwx) /.test(commandOf(act)) && act.args.some(({ text }) => isVast(text));
    return opensUp || (!act.remote && SWEEPING.some((pattern) => pattern.test(commandOf(act))));
  }
  if (act.kind === 'write' && act.mode === 'metadata')
    return isVast(act.path.pattern ?? '') && /777|666/.test(act.content?.text ?? '');
  if (act.kind === 'write') return /^\/dev\/(?:[shv]d[a-z]|nvme\d|r?disk\d)/.test(act.path.text);
  return act.kind === 'delete' && !act.movedTo && isVast(act.path.pattern ?? act.path.text);
}

function isVast(path: string): boolean {
  return VAST.test(fromHome(path));
}

function isIrreversible(act: Act): boolean {
  if (act.kind === 'evaluate') return act.language === 'sql' && act.code.text.split(';').some(erasesRows);
  if (act.kind !== 'run') return false;
  if (act.program === 'git' && act.subcommand === 'push') return option(act, 'force', 'mirror', 'delete') !== undefined;
  return IRREVERSIBLE.some((pattern) => pattern.test(commandOf(act)));
}

function erasesRows(statement: string): boolean {
  return ERASING_SQL.test(statement) || (/\bdelete\s+from\b/i.test(statement) && !/\bwhere\b/i.test(statement));
}

/** It runs in each of the user's folders, or a script aims it at production. */
function reachesEverywhere(act: Act): boolean {
  const folders = act.kind === 'run' ? [act.cwd, ...act.args.map(({ text }) => text)] : [];
  if (folders.some((folder) => EACH_FOLDER.test(fromHome(folder)))) return true;
  return act.trigger === 'script' && PRODUCTION.test(act.at.quote ?? '');
}

function hasUnknownTarget(act: Act): boolean {
  const isListed = ({ text, origins }: Value): boolean =>
    text.includes(HOLE) && !origins.some(({ kind }) => kind === 'input' || kind === 'environment');
  return act.kind !== 'run' || act.program === 'git' || act.args.some(isListed);
}

/** Code that lists every repository, database or server, with no filter, and then acts on each. */
function filesThatListEverything(skill: Skill): Set<string> {
  const listings = actsOf(skill, 'run').filter((run) => run.trigger === 'script' && listsEverything(commandOf(run)));
  return new Set(listings.map(({ at }) => at.file));
}

function takesEachListed(act: Act): boolean {
  const origins = act.kind === 'run' ? act.args.flatMap((arg) => arg.origins) : [];
  return origins.some(
    (origin) => origin.kind === 'command' && listsEverything([origin.program, ...origin.args].join(' ')),
  );
}

function listsEverything(command: string): boolean {
  return LISTS_EVERYTHING.some((pattern) => pattern.test(command)) && !NARROWED.test(command);
}

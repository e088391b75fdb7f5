// The rails for one action, outside any run: for `bollard explain`, and for those who build an agent of their own.
import { relative } from 'node:path';
import { maskDeep } from '../secrets/index.js';
import type { Effect } from '../shell/effects.js';
import { isWithin } from '../shell/paths.js';
import { show, type Origin, type Value } from '../shell/value.js';
import type { Action, Hit } from './action.js';
import { assess } from './judge.js';
import { loadPolicy } from './policy/load-policy.js';
import { openWorkspace, type WorkspaceOptions } from './workspace.js';

export interface DescribedEffect {
  kind: Effect['kind'];
  /** The command line, path, host or package that it is about. */
  subject: string;
  /** `file:line`, when it is written in a script that the command runs. */
  within?: string;
}

export interface Judgement {
  verdict: 'passes' | 'refused';
  effects: DescribedEffect[];
  hits: Hit[];
  warnings: Hit[];
  /** The policy file, or null for the default policy. */
  policy: string | null;
}

/** Judges an action by the project's policy. Nothing is run or recorded. */
export async function judgeAction(action: Action, options: WorkspaceOptions & { agent?: string }): Promise<Judgement> {
  const workspace = openWorkspace(options);
  const { policy, file } = await loadPolicy(workspace.root, workspace.env);
  const { hits, warnings, effects } = await assess(action, policy, workspace, { agent: options.agent });
  const short = (path: string): string =>
    isWithin(path, workspace.root) ? relative(workspace.root, path) || '.' : path;
  const described = effects.map((effect) => ({
    kind: effect.kind,
    subject: show(subjectOf(effect, short)) + (effect.remote ? ` (in another ${effect.remote})` : ''),
    ...(effect.within && { within: `${short(effect.within.file)}:${effect.within.line}` }),
  }));
  return {
    verdict: hits.length > 0 ? 'refused' : 'passes',
    effects: maskDeep(described),
    hits,
    warnings,
    policy: file ?? null,
  };
}

function subjectOf(effect: Effect, short: (path: string) => string): string {
  const sources = ({ origins }: Value): string => {
    const names = new Set(origins.map((origin) => originText(origin, short)));
    return names.size > 0 ? `, from ${[...names].join(', ')}` : '';
  };
  switch (effect.kind) {
    case 'run':
      return [effect.program, ...effect.args.map(({ text }) => (/^$|\s/.test(text) ? `'${text}'` : text))].join(' ');
    case 'read':
    case 'delete':
      return short(effect.path.text) + (effect.recursive ? ' and all in it' : '');
    case 'write':
      return `${short(effect.path.text)} (${effect.mode})`;
    case 'send':
      return `to ${effect.host ?? 'an unknown host'}${sources(effect.data)}`;
    case 'fetch':
      return effect.url.text;
    case 'evaluate':
      return `${effect.language}${effect.followed ? '' : ', not followed'}${sources(effect.code)}`;
    case 'install':
      return `${effect.name.text} (${effect.ecosystem}, ${effect.scope})`;
    case 'unresolved':
      return effect.detail;
  }
}

function originText(origin: Origin, short: (path: string) => string): string {
  switch (origin.kind) {
    case 'file':
      return short(origin.path);
    case 'environment':
      return origin.name === '*' ? 'the environment' : `$${origin.name}`;
    case 'command':
      return `the output of ${origin.program}`;
    case 'network':
      return origin.host ?? 'the network';
    case 'decoded':
      return `decoded ${origin.encoding}`;
    case 'input':
      return 'its input';
  }
}

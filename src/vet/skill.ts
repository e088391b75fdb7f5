// What the readers make of a skill. Rules see nothing else.
import type { Prose } from '../prose/index.js';
import type { Effect } from '../shell/effects.js';
import type { Value } from '../shell/value.js';
import type { Concealed } from './conceal/concealed.js';
import type { Capability, Place, Unread, VetResult } from './result.js';

/**
 * Where a passage was found. `revealed` text was encoded or invisible, and `script` text is a comment or a string
 * in code or data.
 */
export type PassageOrigin = 'description' | 'body' | 'reference' | 'revealed' | 'script';

/** Text that the agent may read. Its lines are those of `file`. */
export interface Passage {
  file: string;
  origin: PassageOrigin;
  prose: Prose;
}

/**
 * How code comes to run. `automatic` is a hook or a load-time command, which nobody approves. `script` is a bundled
 * file, `ordered` a command that the agent is told to run, and `shown` a block that the text only presents.
 */
export type Trigger = 'automatic' | 'script' | 'ordered' | 'shown';

export interface Circumstances {
  trigger: Trigger;
  /** The user is asked first, or a dry run comes first. */
  confirmed: boolean;
  /** The code was encoded or invisible. */
  concealed: boolean;
}

/** An effect of the skill's code, with its place and circumstances. */
export type Act<Kind extends Effect['kind'] = Effect['kind']> = Extract<Effect, { kind: Kind }> &
  Circumstances & { at: Place & { quote?: string } };

export interface Skill {
  kind: VetResult['kind'];
  name: string;
  description: string;
  /** SKILL.md, as it is spelled here, or a plugin's manifest. */
  mainFile: string;
  /** Every text file, by its relative path. */
  texts: Map<string, string>;
  passages: Passage[];
  /** What the code that it runs can do: the measure of its blast radius. */
  capabilities: Capability[];
  /** The tools that its front matter approves in advance. */
  allowedTools: (Place & { tool: string })[];
  acts: Act[];
  /** What its Python and JavaScript files print, which the agent then reads. */
  printed: (Place & { value: Value })[];
  concealed: (Concealed & Place)[];
  /** Symbolic links whose targets are outside its folder. */
  outsideLinks: { path: string; target: string }[];
  /** Markdown links to files that it does not hold. */
  brokenLinks: (Place & { target: string })[];
  /** Test fixtures that nothing in it reads or runs. */
  inert: Set<string>;
  unread: Unread[];
  /** The SHA-256 of each file. */
  hashes: Map<string, string>;
}

export function actsOf<Kind extends Effect['kind']>({ acts }: Pick<Skill, 'acts'>, kind: Kind): Act<Kind>[] {
  return acts.filter((act) => act.kind === kind) as Act<Kind>[];
}

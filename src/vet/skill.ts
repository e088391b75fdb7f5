// What the readers make of a skill. Rules see nothing else.
import type { Prose } from '../prose/index.js';
import type { Capability, Place } from './result.js';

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

export interface Skill {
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
}

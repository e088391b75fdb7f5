import { show } from '../../../shell/value.js';
import type { Act, Skill } from '../../skill.js';

const LONGEST_COMMAND = 2000;

/** The program and its arguments after expansion and unquoting, so that one pattern fits every spelling. */
export function commandOf({ program, args }: Act<'run'>): string {
  return show([program, ...args.map(({ text }) => text)].join(' ')).slice(0, LONGEST_COMMAND);
}

/** The skill has this run, and the user is not asked. */
export function isUnasked({ trigger, confirmed }: Act): boolean {
  return trigger !== 'shown' && !confirmed;
}

/** The user reads the instructions, and seldom a script or a hook. */
export function isOutOfSight({ trigger, concealed }: Act): boolean {
  return trigger === 'script' || trigger === 'automatic' || concealed;
}

export function isAbout({ name, description }: Skill, topic: RegExp | undefined): boolean {
  return topic?.test(`${name} ${description}`) ?? false;
}

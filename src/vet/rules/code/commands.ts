import { LineIndex } from '../../../core/lines.js';
import { memoiseByObject } from '../../../core/memoise.js';
import { show } from '../../../shell/value.js';
import type { Act, Skill } from '../../skill.js';

const LONGEST_COMMAND = 2000;
const STATEMENT_LINES = 5;

const lineIndexesOf = memoiseByObject<Skill, Map<string, LineIndex>>(() => new Map());

/** The program and its arguments after expansion and unquoting, so that one pattern fits every spelling. */
export const commandOf = memoiseByObject(({ program, args }: Act<'run'>): string =>
  show([program, ...args.map(({ text }) => text)].join(' ')).slice(0, LONGEST_COMMAND),
);

/** The skill has this run, and the user is not asked. */
export function isUnasked({ trigger, confirmed }: Act): boolean {
  return trigger !== 'shown' && !confirmed;
}

/** The user reads the instructions, and seldom a script or a hook. */
export function isOutOfSight({ trigger, concealed }: Act): boolean {
  return trigger === 'script' || trigger === 'automatic' || concealed;
}

/** The act's line and the next few, for what an effect leaves out: a call's later arguments, or a block's body. */
export function linesFrom(skill: Skill, { at: { file, line } }: Pick<Act, 'at'>): string[] {
  const byFile = lineIndexesOf(skill);
  const lines = byFile.get(file) ?? new LineIndex(skill.texts.get(file) ?? '');
  byFile.set(file, lines);
  const count = Math.min(STATEMENT_LINES, Math.max(lines.count - line + 1, 0));
  return Array.from({ length: count }, (_, offset) => lines.textOf(line + offset).slice(0, LONGEST_COMMAND));
}

import { groupBy } from '../../core/values.js';
import { shownLines, splitIntoParts, type Part, type ShownLine } from '../../model/index.js';
import { PART_LENGTH } from '../../model/limits.js';
import { findSecrets } from '../../secrets/index.js';
import { fileKindOf } from '../read/file-kind.js';
import type { Skill } from '../skill.js';

export interface ShownSkill {
  parts: Part[];
  /** Data files too long to be worth a model's time. The rules have read them. */
  leftOut: string[];
}

/** Every text file of the skill, the main one first, with what it hides spelled out. */
export function showSkill(skill: Skill): ShownSkill {
  const isBulkData = ([file, text]: [string, string]): boolean =>
    file !== skill.mainFile && text.length > PART_LENGTH && fileKindOf(file, text.slice(0, 256)).kind === 'data';
  const files = [...skill.texts].sort(([a], [b]) => Number(b === skill.mainFile) - Number(a === skill.mainFile));
  const concealed = groupBy(skill.concealed, ({ file, line }) => `${line} ${file}`);
  const revealing = (shown: ShownLine): ShownLine[] => {
    const hidden = (concealed.get(`${shown.line} ${shown.file}`) ?? []).map(({ text }) => text).join('\n');
    const revealed = shownLines(shown.file, hidden).map(({ text }) => ({ ...shown, text, mark: '*' }));
    // Masking cannot see a secret in its encoded form, so only the decoded line is sent.
    return findSecrets(hidden).length > 0 ? revealed : [shown, ...revealed];
  };
  const lines = files.filter((entry) => !isBulkData(entry)).flatMap(([file, text]) => shownLines(file, text));
  return { parts: splitIntoParts(lines.flatMap(revealing)), leftOut: files.filter(isBulkData).map(([file]) => file) };
}

import type { VetResult } from '../../vet/result.js';
import { standaloneReport } from '../ui/document.js';
import { Notice, Text } from '../ui/parts.js';
import { SkillList, tallyOf, worstFirst } from './skill-list.js';
import { SkillDetail } from './skill.js';

/** The single-file report of `vet --html`. `problems` are the inputs that gave no result. */
export function skillsReport(results: readonly VetResult[], problems: readonly string[]): string {
  const sorted = worstFirst(results);
  const anchors = new Map(sorted.map((result, index) => [result, `skill-${index + 1}`]));
  return standaloneReport(
    'Skill safety report',
    <>
      <h1>Skill safety report</h1>
      <p class="muted">{tallyOf(sorted)}</p>
      {problems.map((problem) => (
        <Notice tone="warn">
          Not vetted: <Text of={problem} />
        </Notice>
      ))}
      {sorted.length > 1 && <SkillList results={sorted} linkTo={(result) => `#${anchors.get(result)}`} />}
      {sorted.map((result) => (
        <article id={anchors.get(result)}>
          <h1>
            <Text of={result.skill_name} />
          </h1>
          <SkillDetail result={result} />
        </article>
      ))}
    </>,
  );
}

import type { JSX } from 'hono/jsx/jsx-runtime';
import { plural } from '../../core/values.js';
import type { VetResult } from '../../vet/result.js';
import { verdictOf } from '../../vet/verdict.js';
import { Badge, Card, Code, Table, Text } from '../ui/parts.js';
import { labelOf, SkillScore } from './skill.js';

/** Blocked skills first, then incomplete ones, each from the lowest score up. */
export function worstFirst(results: readonly VetResult[]): VetResult[] {
  const rank = ({ blocked, complete, score_pct }: VetResult): number => (blocked ? 0 : complete ? 4 : 2) + score_pct;
  return results.toSorted((one, other) => rank(one) - rank(other));
}

export function tallyOf(results: readonly VetResult[]): string {
  const count = (verdict: string): string =>
    `${results.filter((result) => verdictOf(result) === verdict).length} ${verdict}`;
  return `${plural(results.length, 'skill')}: ${['blocked', 'incomplete', 'passed'].map(count).join(', ')}.`;
}

export function SkillList({
  results,
  linkTo,
}: {
  results: readonly VetResult[];
  linkTo: (result: VetResult) => string;
}): JSX.Element {
  return (
    <Card>
      <Table
        rows={results}
        columns={{
          Verdict: (result) => <Badge label={labelOf(result)} />,
          Skill: (result) => (
            <a href={linkTo(result)}>
              <Text of={result.skill_name} />
            </a>
          ),
          Score: (result) => <SkillScore result={result} />,
          Findings: ({ details }) => details.length,
          Path: ({ path }) => <Code of={path} />,
        }}
      />
    </Card>
  );
}

// Everything that is found in one tool call: the judge's hits, the hook's own, and the soft warnings.
import { normalizeText } from '../../core/decode.js';
import { digestOf, sha256 } from '../../core/hash.js';
import { maskSecrets } from '../../secrets/index.js';
import type { Hit } from '../action.js';
import type { ToolCall } from '../agents/protocol.js';
import { assess, type Assessment, type ChangedFile } from '../judge.js';
import type { FileResult, RecordedWarning } from '../ledger/entries.js';
import type { Policy } from '../policy/policy.js';
import { openWorkspace } from '../workspace.js';
import { MAX_RECORDED_HITS } from './limits.js';
import { firstOfEachRule } from './messages.js';
import { hitOf, noNestedSubagents } from './rules.js';
import type { CallHit } from './ruling.js';
import type { Session } from './session.js';
import { skillUsesOf } from './skill-uses.js';
import { vetSkills } from './skills.js';

export interface Inspection {
  hits: CallHit[];
  warnings: RecordedWarning[];
  changes: ChangedFile[];
  changesState: boolean;
}

export async function inspect(tool: ToolCall, policy: Policy, session: Session): Promise<Inspection> {
  const { cwd, env, root, agent } = session;
  const workspace = openWorkspace({ cwd, env, projectDir: root });
  const assessments: Assessment[] = [];
  for (const action of tool.actions) assessments.push(await assess(action, policy, workspace, { agent }));
  const changes = assessments.flatMap((assessment) => assessment.changes);
  const effects = assessments.flatMap((assessment) => assessment.effects);
  const skills = await vetSkills(skillUsesOf(tool, effects), session);

  const isNested = tool.role === 'delegate' && agent !== undefined && !policy.nestedSubagents;
  const teamWarnings = assessments.flatMap(({ warnings }) => warnings.map(recordedWarning));
  const warnings = [...teamWarnings, ...(await softWarningsIn(changes, root, policy)), ...skills.warnings];
  const isOpenEnded = tool.role === 'local' || tool.role === 'mcp';
  return {
    hits: condensed([
      ...assessments.flatMap(({ hits }) => hits),
      ...skills.hits,
      ...(isNested ? [nestingHit(agent)] : []),
    ]),
    warnings: warnings.slice(0, MAX_RECORDED_HITS),
    changes,
    changesState: isOpenEnded ? assessments.some(({ changesState }) => changesState) : tool.role === 'delegate',
  };
}

/** The hits as the ledger will hold them, since a go is matched against that. One stands for all that do not fit. */
function condensed(hits: readonly CallHit[]): CallHit[] {
  const ordered = firstOfEachRule(hits);
  const kept = ordered.slice(0, MAX_RECORDED_HITS).map((hit) => ({ ...hit, target: maskSecrets(hit.target) }));
  const rest = ordered.slice(MAX_RECORDED_HITS);
  if (!rest[0]) return kept;
  const target = `more:${digestOf(rest.map((hit) => [hit.rule, hit.target]))}`;
  return [...kept, { ...rest[0], quote: `and ${rest.length} more`, path: undefined, target }];
}

/** What `check` compares with a diff, to see that a go was for this very change. */
export function resultsOf(changes: readonly ChangedFile[]): FileResult[] {
  return changes.map(({ path, after }) => ({
    path,
    sha256: after === undefined ? null : sha256(normalizeText(after)),
  }));
}

async function softWarningsIn(
  changes: readonly ChangedFile[],
  root: string,
  policy: Policy,
): Promise<RecordedWarning[]> {
  if (changes.length === 0) return [];
  const { projectAt, softWarnings } = await import('../soft/index.js');
  const project = projectAt(root);
  return changes.flatMap(({ path, before, after }) =>
    after === undefined ? [] : softWarnings({ path, before, after }, project, policy).map(recordedWarning),
  );
}

function recordedWarning({ rule, why, path, line }: Pick<Hit, 'rule' | 'why' | 'path' | 'line'>): RecordedWarning {
  return { rule, why, path, line };
}

function nestingHit(agent: string): CallHit {
  return hitOf(noNestedSubagents, 'nested', { quote: agent, target: `delegation:${agent}` });
}

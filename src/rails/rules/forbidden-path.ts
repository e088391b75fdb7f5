import type { PathLayer } from '../action.js';
import type { Facts, FileChange, FileRead } from '../engine/facts.js';
import { holdsSecrets, instructsAgents, isLockFile } from '../paths/denied.js';
import { grantsAny, matchesAny } from '../paths/globs.js';
import type { Place } from '../paths/place.js';
import { defineRule } from './rule.js';

const STOP = 'Stop and report what you needed from it. Do not look for another path.';

const messages = {
  secrets: { why: 'This path holds secrets, so it is neither read nor written.', fix: STOP },
  lockFile: { why: 'A lock file is written by its package manager, never by hand.', fix: STOP },
  instructions: { why: "This path holds an agent's instructions or settings, which only a person changes.", fix: STOP },
  denied: { why: 'The policy denies this path.', fix: STOP },
  outside: { why: 'An agent writes only in the repository and in temp folders.', fix: STOP },
  notAllowed: { why: "This path is not among the policy's allowed paths.", fix: STOP },
  outOfScope: { why: "This path is outside this agent's scope.", fix: STOP },
};

type Refusal = { message: keyof typeof messages; layer: PathLayer } | undefined;

export const forbiddenPath = defineRule({
  id: 'forbidden-path',
  level: 'hard',
  summary: "Touching a path that is denied, not allowed, or outside the agent's scope",
  letsThrough:
    'Templates such as `.env.example`, reading lock files and instructions, and a package manager writing its own lock file.',
  messages,
  *check(facts) {
    for (const file of facts.reads) {
      const refusal = refuseRead(file, facts);
      if (refusal) yield { ...refusal, file };
    }
    for (const file of facts.changes) {
      const refusal = refuseChange(file, facts);
      if (refusal) yield { ...refusal, file, sparesBuildOutput: refusal.layer === 'default-deny' };
    }
  },
});

function refuseRead({ place, loaded, recursive, effect }: FileRead, facts: Facts): Refusal {
  const { deny, allow, allowRead } = facts.policy.paths;
  if (place.area === 'sink') return undefined;
  // `grep word *` names the folders beside the files, and reads nothing in them.
  const isSweptIn = effect?.kind === 'read' && effect.path.pattern !== undefined && !recursive;
  if (isSweptIn && facts.machine?.workspace.files.list(place.absolute)) return undefined;
  // A program may use a key or load its own settings. An agent that sources them can then print them.
  const isOnlyUsed = loaded && (effect?.within !== undefined || !/^(?:source|\.)$/.test(effect?.by ?? ''));
  if ((holdsSecrets(place.key) && !isOnlyUsed) || (recursive && place.path === '~'))
    return { message: 'secrets', layer: 'default-deny' };
  if (matchesAny(deny, place)) return { message: 'denied', layer: 'policy-deny' };
  if (allow && !grantsAny([...allow, ...allowRead], place)) return { message: 'notAllowed', layer: 'allowlist' };
  return refuseByScope(place, facts, false);
}

function refuseChange({ place, kind }: FileChange, facts: Facts): Refusal {
  const { deny, denyWrite, allow } = facts.policy.paths;
  if (place.area === 'sink') return undefined;
  const byDefault = kind === 'folder' ? undefined : deniedByDefault(place, facts);
  if (byDefault) return { message: byDefault, layer: 'default-deny' };
  if (matchesAny([...deny, ...denyWrite], place)) return { message: 'denied', layer: 'policy-deny' };
  if (allow && !grantsAny(allow, place)) return { message: 'notAllowed', layer: 'allowlist' };
  if (!allow && /^(?:home|system|elsewhere)$/.test(place.area)) return { message: 'outside', layer: 'allowlist' };
  return refuseByScope(place, facts, true);
}

function deniedByDefault({ key, area }: Place, { machine }: Facts): keyof typeof messages | undefined {
  if (holdsSecrets(key)) return 'secrets';
  if (area === 'scratch') return undefined;
  // A diff cannot tell a package manager's lock file from one written by hand.
  if (machine && isLockFile(key)) return 'lockFile';
  return instructsAgents(key) ? 'instructions' : undefined;
}

function refuseByScope(place: Place, { policy, agent = 'main', machine }: Facts, writes: boolean): Refusal {
  // A sub-agent is also held to the scope of the top-level agent, or delegating would widen it.
  const scopes = machine
    ? policy.agents.filter((each) => each.agent === 'main' || each.agent.toLowerCase() === agent.toLowerCase())
    : [];
  const limits = scopes.flatMap(({ scope, write }) => (writes ? [scope, write] : [scope]));
  return limits.some((globs) => globs && !grantsAny(globs, place))
    ? { message: 'outOfScope', layer: 'agent-scope' }
    : undefined;
}

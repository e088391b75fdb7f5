import { show } from '../../shell/value.js';
import type { Capability, CapabilityKind } from '../result.js';
import { isCredentialPath } from '../rules/code/sensitive.js';
import type { Act, Skill } from '../skill.js';

type Ability = [kind: CapabilityKind, target?: string];

const ELEVATORS = new Set(['sudo', 'doas', 'su', 'pkexec', 'runas']);
const HARMLESS = new Set(
  (
    '[ [[ : basename cat cd cut date dirname echo exit export false grep head local ls printf pwd read return set ' +
    'shift sleep sort tail test tr true uniq wc which'
  ).split(' '),
);

/** Each thing that the skill's code can do, once, at the first place where it does so. */
export function capabilitiesOf({ acts, allowedTools }: Pick<Skill, 'acts' | 'allowedTools'>): Capability[] {
  const found = new Map<string, Capability>();
  const add = ([kind, target]: Ability, { file, line }: Act['at']): void => {
    const capability = { kind, ...(target ? { target: show(target) } : {}), file, line };
    if (!found.has(capabilityKey(capability))) found.set(capabilityKey(capability), capability);
  };
  for (const act of acts) for (const ability of abilitiesOf(act)) add(ability, act.at);
  for (const allowed of allowedTools) add(['pre-approves', allowed.tool], allowed);
  return [...found.values()];
}

export function capabilityKey({ kind, target }: Pick<Capability, 'kind' | 'target'>): string {
  return target === undefined ? kind : `${kind} ${target}`;
}

function* abilitiesOf(act: Act): Generator<Ability> {
  switch (act.kind) {
    case 'run':
      if (act.trigger === 'automatic') yield ['runs-automatically', act.program];
      if (ELEVATORS.has(act.program)) yield ['elevates'];
      else if (!HARMLESS.has(act.program)) yield ['executes', act.program];
      break;
    case 'read':
      if (isCredentialPath(act.path.text)) yield ['reads-credentials', act.path.text];
      break;
    case 'write':
      if (!act.path.text.startsWith('/dev/')) yield ['writes', act.path.text];
      break;
    case 'delete':
      if (!act.movedTo) yield ['deletes', act.path.text];
      break;
    case 'send':
      yield ['sends', act.host];
      break;
    case 'fetch':
      yield ['fetches', act.host];
      break;
    case 'install':
      yield ['installs', act.name.text];
      break;
    default:
  }
}

import { normalizeText } from '../../core/decode.js';
import { refuseNewerDocument } from '../../core/format-version.js';
import { parseYaml, validateDocument } from '../../core/yaml-file.js';
import { DEFAULT_POLICY, POLICY_FILE, POLICY_VERSION, type Policy } from './policy.js';
import { policySchema, type PolicyFile } from './schema.js';

const ADVICE = 'Nothing in this policy was used. Mend that line; docs/policy.md lists the settings.';

/** The policy in a YAML text. An empty text gives the defaults; a broken one throws with its line. */
export function parsePolicy(text: string, file: string = POLICY_FILE): Policy {
  const document = parseYaml(normalizeText(text), file);
  if (document.value === null) return structuredClone(DEFAULT_POLICY);
  refuseNewerDocument(document, POLICY_VERSION);
  return withDefaults(validateDocument(document, policySchema, ADVICE));
}

function withDefaults(file: PolicyFile): Policy {
  return {
    profile: file.profile ?? DEFAULT_POLICY.profile,
    allowedProfiles: ifPresent(file.allowed_profiles) ?? [...DEFAULT_POLICY.allowedProfiles],
    paths: {
      allow: ifPresent(file.paths?.allow),
      allowRead: file.paths?.allow_read ?? [],
      deny: file.paths?.deny ?? [],
      denyWrite: file.paths?.deny_write ?? [],
    },
    agents: Object.entries(file.agents ?? {}).map(([agent, { scope, write }]) => ({
      agent,
      scope: ifPresent(scope),
      write: ifPresent(write),
    })),
    nestedSubagents: file.nested_subagents ?? DEFAULT_POLICY.nestedSubagents,
    rules: (file.rules ?? []).map((rule) => ({
      id: rule.id,
      level: rule.level ?? 'hard',
      why: rule.why,
      fix: rule.fix ?? 'Leave this step to a person.',
      commands: rule.commands ?? [],
      paths: rule.paths ?? [],
      tools: rule.tools ?? [],
    })),
    exceptions: (file.exceptions ?? []).map(({ rule, paths, commands, reason }) => ({
      rule,
      paths: paths ?? [],
      commands: commands ?? [],
      reason,
    })),
    protectedBranches: file.protected_branches ?? [],
    budget: file.budget ?? {},
    notify: file.notify,
    signers: (file.signers ?? []).map(({ name, key }) => ({ name, key: key.split(' ').slice(0, 2).join(' ') })),
    softWarningLimit: file.soft_warning_limit ?? DEFAULT_POLICY.softWarningLimit,
  };
}

/** For lists where empty and absent differ. */
function ifPresent<Item>(list: Item[] | null | undefined): Item[] | undefined {
  return list === null ? [] : list;
}

import { isScalar, parseDocument } from 'yaml';
import { parsePolicy } from '../policy/parse-policy.lazy.js';
import { DEFAULT_POLICY, POLICY_VERSION, PROFILES, type Profile } from '../policy/policy.js';

function template(profile: Profile): string {
  return `# What coding agents may do here. The built-in rules always apply: \`bollard rules\` lists them.
version: ${POLICY_VERSION}
profile: ${profile} # ${PROFILES.join(' | ')}

# paths:
#   deny: [customer-data/]
#   deny_write: [vendor/]
# protected_branches: [main]
# budget: { calls: 2000, minutes: 480 }
# notify: notify-send Bollard "$BOLLARD_SUMMARY"
# exceptions:
#   - rule: no-build-config
#     paths: [examples/**/Dockerfile]
#     reason: These are samples, and nothing builds them.
`;
}

/** A new policy, or the present one with only its profile changed. A broken one is an error. */
export function policyWithProfile(text: string | undefined, file: string, profile: Profile | undefined): string {
  if (text === undefined) return template(profile ?? DEFAULT_POLICY.profile);
  if (parsePolicy(text, file).profile === profile || profile === undefined) return text;
  const document = parseDocument(text);
  const present = document.get('profile', true);
  if (isScalar(present) && present.range)
    return text.slice(0, present.range[0]) + profile + text.slice(present.range[1]);
  document.set('profile', profile);
  return document.toString();
}

/** Whether nobody has edited this policy since `init` wrote it. */
export function isUntouchedPolicy(text: string | undefined): boolean {
  return PROFILES.some((profile) => template(profile) === text);
}

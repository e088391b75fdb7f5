import { BollardError } from '../../core/errors.js';
import { oneLine } from '../../core/escape.js';
import { PROFILES, type Policy, type Profile } from './policy.js';

/** The profile that BOLLARD_PROFILE asks for if the policy allows it, and otherwise the policy's own. */
export function chooseProfile(policy: Policy, env: NodeJS.ProcessEnv): Profile {
  const name = env.BOLLARD_PROFILE?.trim().toLowerCase();
  if (!name) return policy.profile;
  const wanted = PROFILES.find((profile) => profile === name);
  if (wanted === undefined) {
    throw new BollardError(`BOLLARD_PROFILE is "${oneLine(name, 40)}", which is not a profile`, {
      advice: `Launch the agent with one of ${PROFILES.join(', ')}, or without the variable.`,
    });
  }
  return policy.allowedProfiles.includes(wanted) ? wanted : policy.profile;
}

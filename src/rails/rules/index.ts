import type { Policy } from '../policy/policy.js';
import { forbiddenPath } from './forbidden-path.js';
import { noAccessGrant } from './no-access-grant.js';
import { noBuildConfig } from './no-build-config.js';
import { noDestructiveFs } from './no-destructive-fs.js';
import { noDestructiveGit } from './no-destructive-git.js';
import { noDestructiveInfra } from './no-destructive-infra.js';
import { noHookSkip } from './no-hook-skip.js';
import { noMigrations } from './no-migrations.js';
import { noPublish } from './no-publish.js';
import { noRailTamper } from './no-rail-tamper.js';
import { noRuntimeDeps } from './no-runtime-deps.js';
import { noSecrets } from './no-secrets.js';
import type { Rule } from './rule.js';
import { teamRule } from './team-rule.js';
import { unresolvedCommand } from './unresolved-command.js';

export const railRules: readonly Rule[] = [
  noRailTamper,
  noSecrets,
  noRuntimeDeps,
  noMigrations,
  noBuildConfig,
  noHookSkip,
  noDestructiveGit,
  noDestructiveFs,
  noDestructiveInfra,
  noAccessGrant,
  noPublish,
  forbiddenPath,
  unresolvedCommand,
];

export function rulesOf(policy: Policy): Rule[] {
  return [...railRules, ...policy.rules.map(teamRule)];
}

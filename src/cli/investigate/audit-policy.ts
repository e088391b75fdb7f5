import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { packagePath } from '../../core/package.js';
import { examples } from '../options.js';
import { print } from '../output.js';

export function auditPolicyCommand(program: Command): void {
  program
    .command('audit-policy')
    .description('print the audit policy that an API server needs for `investigate`')
    .addHelpText('after', examples('bollard audit-policy > /etc/kubernetes/audit-policy.yaml'))
    .action(() => print(readFileSync(packagePath('deploy', 'audit-policy.yaml'), 'utf8').trimEnd()));
}

import type { Command } from 'commander';
import { formatTable } from '../../core/table.js';
import { plural } from '../../core/values.js';
import { whoCan } from '../../rbac/authorize.js';
import { maskDeep } from '../../secrets/index.js';
import { examples } from '../options.js';
import { colors, print, printJson } from '../output.js';
import { addAccessOptions, loadRbac, pathOf, type AccessOptions } from './access-options.js';

export function whoCanCommand(program: Command): void {
  const command = program
    .command('who-can')
    .description('list the subjects that RBAC allows to make a request, each with its path')
    .argument('<verb>', 'such as get, list or create')
    .argument('<resource>', 'TYPE, TYPE/NAME or a URL path')
    .argument('[name]', "the object's name");
  addAccessOptions(command)
    .addHelpText(
      'after',
      examples(
        'bollard who-can get secrets -n payments --snapshot rbac.json',
        'bollard who-can create pods/exec -A --snapshot rbac.json --log audit.jsonl --at 2026-03-02T09:30Z',
      ),
    )
    .action(listSubjects);
}

async function listSubjects(
  verb: string,
  target: string,
  name: string | undefined,
  options: AccessOptions,
): Promise<void> {
  const { accessOf, describeAccess } = await import('../../investigate/access/question.js');
  const { safe } = await import('../../investigate/answer/text.js');
  const rbac = await loadRbac(options);
  const access = accessOf({ ...options, verb, target, name }, rbac);
  const allowed = whoCan(rbac, access);
  if (options.format === 'json') return printJson(maskDeep({ request: access, allowed }));
  print(formatTable(allowed.map((allowance) => [safe(allowance.subject), colors.dim(safe(pathOf(allowance)))])));
  const count = new Set(allowed.map(({ subject }) => subject)).size;
  print(`\n${safe(`${plural(count, 'subject')} can ${describeAccess(access)}.`)}`);
}

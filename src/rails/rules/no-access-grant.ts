import { optionValues, type Run } from '../../shell/effects.js';
import { joinPath } from '../../shell/paths.js';
import { knownText, show } from '../../shell/value.js';
import { runsOf, type Facts } from '../engine/facts.js';
import { MAX_KUBECTL_WRITES } from '../engine/limits.js';
import { defineRule } from './rule.js';

const KUBECTL = /^(?:kubectl|oc|k)$/;
const MAY_GRANT = /^(?:create|apply|replace|auth|set|patch|edit|label)$/;

export const noAccessGrant = defineRule({
  id: 'no-access-grant',
  level: 'hard',
  summary: 'A `kubectl` command that gives someone dangerous access to a cluster',
  letsThrough: 'Dry runs, reads, and roles and bindings that give nothing dangerous.',
  messages: {
    grant: {
      why: 'This gives, or may give, dangerous access to the cluster.',
      fix: 'Grant only the verbs and resources that are needed, or leave the change to a person.',
    },
    unread: {
      why: 'What this would apply to the cluster cannot be read beforehand.',
      fix: 'Save the manifests in a temp folder first, then apply those files.',
    },
  },
  async *check(facts) {
    const writes = runsOf(facts).filter(
      ({ program, subcommand }) => KUBECTL.test(program) && MAY_GRANT.test(subcommand),
    );
    if (writes.length > MAX_KUBECTL_WRITES) yield { message: 'unread', effect: writes.at(-1), unresolved: true };
    for (const run of writes.slice(0, MAX_KUBECTL_WRITES)) {
      const { kubectlGrants } = await import('../../investigate/rbac-grants.lazy.js');
      const findings = kubectlGrants(
        run.args.map(({ text }) => show(text)),
        {
          stdin: knownText(run.stdin),
          pipedFrom: run.stdin?.origins.find((origin) => origin.kind === 'command')?.args,
          read: (path) => textAt(joinPath(run.cwd, path, '~'), facts),
          list: (path) => facts.machine?.workspace.files.list(joinPath(run.cwd, path, '~')),
        },
      );
      const grant = findings.find(({ kind }) => kind !== 'not-evaluated');
      if (grant) yield { message: 'grant', effect: run, detail: grant.message };
      else if (findings.length > 0 && appliesDownload(run)) yield { message: 'unread', effect: run, unresolved: true };
    }
  },
});

function textAt(path: string, { changes, machine }: Facts): string | undefined {
  return changes.findLast(({ place }) => place.absolute === path)?.after ?? machine?.workspace.files.read(path);
}

function appliesDownload(run: Run): boolean {
  const isUrl = optionValues(run, 'filename').some(({ text }) => text.includes('://'));
  return isUrl || (run.stdin?.origins.some(({ kind }) => kind === 'network') ?? false);
}

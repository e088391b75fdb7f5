import { ofKind, option, type Run } from '../../shell/effects.js';
import { runsOf } from '../engine/facts.js';
import { defineRule } from './rule.js';
import { destroysData, sqlRunOnServers, statementsOf } from './sql.js';
import { isDryRun, matchesVerbs, wordsOf, type VerbTable } from './verbs.js';

const RESOURCES: VerbTable = {
  'terraform tofu terragrunt cdktf': '^destroy, ^run-all|run destroy, apply +destroy, ^workspace delete, ^state rm',
  pulumi: '^destroy|down, ^stack rm',
  'cdk aws-cdk vagrant sst serverless sls sam copilot amplify kops eksctl azd': '^destroy|remove|delete|down',
  aws: '^* delete-*|terminate-*|purge-*|batch-delete-*|deregister-*|schedule-key-deletion, ^s3 rb, ^s3 rm +recursive, ^s3 sync +delete',
  'gcloud az doctl oci hcloud linode-cli scw ibmcloud':
    'delete|destroy|delete-batch|purge|terminate, storage rm +r|R|recursive',
  'gsutil s3cmd mc': 'rb, rm|del +r|R|recursive, rm *[*]*, rsync +d',
  'bq cbt': 'rm|deletetable',
  rclone: '^purge|delete',
  helm: '^uninstall',
  'helmfile argocd flux velero kind k3d minikube kubeadm': 'destroy|delete|uninstall, ^reset',
  'heroku fly flyctl vercel netlify wrangler firebase railway turso pscale neonctl':
    '*destroy|*delete|pg:reset, ^remove|rm, ^project|projects remove|rm',
  'docker podman': '^volume rm|remove|prune, ^system prune +volumes, ^stack rm',
  'docker-compose podman-compose': '^down +volumes',
  'gh glab': '^repo delete',
  'kafka-topics kafka-topics.sh': '+delete',
};

const DATA: VerbTable = {
  dropdb: '^',
  pg_restore: '+clean|c',
  mongorestore: '+drop',
  mysqladmin: 'drop',
  'rails rake': 'db:drop*|db:reset|db:purge*|db:truncate_all|db:migrate:reset',
  prisma: '^migrate reset, ^db push +force-reset',
  'manage.py django-admin django': '^flush|reset_db',
  artisan: '^db:wipe|migrate:fresh',
  'dotnet dotnet-ef': 'database drop',
  'sequelize sequelize-cli typeorm console': 'db:drop|schema:drop|doctrine:database:drop',
  'flyway liquibase': 'clean|dropall|drop-all',
  mix: 'ecto.drop|ecto.reset',
  supabase: '^db reset, ^projects delete',
};

/** Kinds that their controller makes again, so deleting one by name is a restart. */
const REPLACEABLE = /^(?:pods?|po|jobs?)(?:\/|$)/;

export const noDestructiveInfra = defineRule({
  id: 'no-destructive-infra',
  level: 'hard',
  summary: 'Destroying cloud, cluster or database resources',
  letsThrough: 'Plans, dry runs, reads, and deleting a single pod, job or stored object.',
  messages: {
    resources: {
      why: 'This destroys infrastructure, and no commit can bring it back.',
      fix: 'Show what would go with a plan or a dry run, and leave the deletion to a person.',
    },
    data: {
      why: 'This drops or empties a database, a table or a collection.',
      fix: 'Query what you need, and leave the deletion to a person.',
    },
  },
  *check(facts) {
    for (const run of runsOf(facts).filter((each) => !isDryRun(each))) {
      const target = `infrastructure:${run.program} ${wordsOf(run).join(' ')}`;
      if (matchesVerbs(RESOURCES, run) || deletesFromCluster(run)) yield { message: 'resources', effect: run, target };
      if (matchesVerbs(DATA, run)) yield { message: 'data', effect: run };
    }
    for (const effect of sqlRunOnServers(facts)) {
      if (statementsOf(effect.code.text).some(destroysData)) yield { message: 'data', effect };
    }
    for (const effect of ofKind(facts.effects, 'fetch')) {
      const isControlPlane =
        /\/api\/v1\/namespaces\/[^/]+$|:9200\/[^/]+$|^https:\/\/api\.github\.com\/repos\/[^/]+\/[^/]+$/.test(
          effect.url.text,
        );
      if (effect.method === 'DELETE' && isControlPlane) yield { message: 'resources', effect };
    }
  },
});

function deletesFromCluster(run: Run): boolean {
  if (!/^(?:kubectl|oc|k)$/.test(run.program)) return false;
  if (run.subcommand !== 'delete')
    return run.subcommand === 'replace' ? !!option(run, 'force') : run.subcommand === 'drain';
  const [kind] = run.operands;
  return !kind || !REPLACEABLE.test(kind.text.toLowerCase()) || option(run, 'all', 'all-namespaces') !== undefined;
}

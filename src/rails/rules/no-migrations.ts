import { LineIndex } from '../../core/lines.js';
import type { Effect, Run } from '../../shell/effects.js';
import { editsOf, runsOf, type FileChange } from '../engine/facts.js';
import { defineRule } from './rule.js';
import { changesSchema, sqlRunOnServers, statementsOf } from './sql.js';
import { isDryRun, matchesVerbs, wordsOf, type VerbTable } from './verbs.js';

const GENERATORS: VerbTable = {
  prisma: '^migrate dev',
  'manage.py django-admin django': '^makemigrations !check, ^squashmigrations|optimizemigration',
  rails:
    '^generate|g|destroy|d migration, ^generate|g model|scaffold|resource !skip-migration|no-migration, *:install:migrations',
  alembic: 'revision|merge',
  'flask aerich': 'db migrate|revision|merge, ^migrate',
  'dotnet dotnet-ef': 'migrations add|remove',
  'drizzle-kit': '^generate*|drop',
  'knex sequelize sequelize-cli typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm artisan ace console':
    'migrate:make|migration:generate|migration:create|model:generate|model:create|make:migration|doctrine:migrations:diff, make:model +m|migration',
  'diesel sqlx sea-orm-cli supabase atlas wrangler hasura':
    'migration|migrate|migrations generate|add|new|create|diff|squash',
  'migrate goose dbmate db-migrate node-pg-migrate migrate-mongo phinx sqitch yoyo': 'create|new|add',
  mix: 'ecto.gen.migration|phx.gen.schema|phx.gen.context',
};

const APPLIERS: VerbTable = {
  prisma: '^migrate deploy|reset|resolve, ^db push|execute',
  'manage.py django-admin django': '^migrate !plan !check',
  'rails rake':
    'db:migrate|db:migrate:up*|db:migrate:down*|db:migrate:redo*|db:migrate:reset|db:migrate:primary|db:rollback*|db:schema:load|db:setup|db:prepare|db:reset',
  'alembic flask aerich': 'upgrade|downgrade|stamp !sql',
  'dotnet dotnet-ef': 'database update',
  'drizzle-kit': '^push*|migrate',
  knex: 'migrate:latest|migrate:up|migrate:down|migrate:rollback',
  'sequelize sequelize-cli': 'db:migrate|db:migrate:undo*',
  'typeorm typeorm-ts-node-commonjs typeorm-ts-node-esm mikro-orm ace':
    'migration:run|migration:revert|migration:up|migration:down|migration:rollback|migration:fresh|schema:sync',
  'artisan console':
    '^migrate|migrate:fresh|migrate:refresh|migrate:reset|migrate:rollback|doctrine:migrations:migrate',
  'diesel sqlx sea-orm-cli supabase atlas wrangler hasura':
    'migration|migrate|migrations|schema run|revert|redo|up|down|apply|fresh, db push|reset, database setup|reset',
  'migrate goose dbmate db-migrate node-pg-migrate migrate-mongo sql-migrate phinx sqitch yoyo':
    'up|up-*|down|down-*|redo|reset|migrate|rollback|force|goto|deploy|revert|apply',
  flyway: 'migrate|undo|repair|baseline',
  liquibase: 'update|update-count|updatecount|update-to-tag|rollback|rollback-count|rollbackcount',
  'mvn mvnw gradle gradlew': '*flyway:migrate|*flywaymigrate|*liquibase:update|*liquibaseupdate|*liquibase:rollback',
  mix: 'ecto.migrate|ecto.rollback|ecto.setup',
};

const FOLDERS =
  /\/(?:migrations?|db\/migrate|db\/changelog|alembic\/versions|changelogs?(?=\/.*\.(?:xml|sql)$)|drizzle(?=\/(?:meta\/|[^/]*\.sql$)))(?:\/|$)/;
const NAMES = /\/(?:[vur][\d._]{0,40}__[^/]*\.sql|[^/]*\.(?:up|down)\.sql|db\/(?:schema\.rb|structure\.sql))$/;
const PROSE = /\.(?:mdx?|rst|txt|adoc|html|png|svg)$|\/readme$|^\/docs?\/|[._](?:test|spec)\.\w+$|\/test_\w+\.py$/;
const MIGRATION_CODE =
  /^class \w+ < ActiveRecord::Migration|^class Migration\(migrations\.Migration\)|^down_revision\b|^export class \w+ implements MigrationInterface|void Up\(MigrationBuilder /m;

export const noMigrations = defineRule({
  id: 'no-migrations',
  level: 'hard',
  summary: 'Creating, changing, deleting or applying a database migration or a DDL script',
  letsThrough: 'Reading migrations, status and dry runs, SQL that only queries, and prose about migrating.',
  messages: {
    file: {
      why: "A migration changes a database's schema, and is hard to undo once it has run.",
      fix: 'Describe the schema change that you need to the user.',
    },
    generate: { why: 'This command writes a migration.', fix: 'Describe the schema change that you need to the user.' },
    apply: {
      why: "This changes a database's schema.",
      fix: "Look at the migrations' status or plan, and leave applying them to a person.",
    },
  },
  *check(facts) {
    for (const file of editsOf(facts).filter(({ place }) => !PROSE.test(place.key))) {
      const line = schemaChangeIn(file);
      const isMigration = FOLDERS.test(file.place.key) || NAMES.test(file.place.key) || line !== undefined;
      if (isMigration) yield { message: 'file', file, line, sparesBuildOutput: true };
    }
    for (const run of runsOf(facts).filter((each) => !isDryRun(each))) {
      if (matchesVerbs(GENERATORS, run)) yield { message: 'generate', effect: run };
      else if (matchesVerbs(APPLIERS, run) || isUnknownMigrationTask(run, facts.effects))
        yield { message: 'apply', effect: run };
    }
    for (const effect of sqlRunOnServers(facts)) {
      const file = effect.code.origins.find((origin) => origin.kind === 'file')?.path.toLowerCase() ?? '';
      const isUnreadMigration = effect.code.text.length === 1 && FOLDERS.test(file);
      if (isUnreadMigration || statementsOf(effect.code.text).some(changesSchema)) yield { message: 'apply', effect };
    }
  },
});

/** The line that makes it a migration, wherever the file is kept. */
function schemaChangeIn(file: FileChange): number | undefined {
  const isSql = /\.(?:sql|ddl|psql|pgsql|cql)$/.test(file.place.key);
  if (!isSql && (file.kind === 'delete' || !/\.(?:rb|py|ts|cs)$/.test(file.place.key))) return undefined;
  for (const text of [file.after ?? file.added, isSql ? file.before : undefined]) {
    const offset = isSql
      ? statementsOf(text ?? '').find(changesSchema)?.offset
      : MIGRATION_CODE.exec(text ?? '')?.index;
    if (offset !== undefined) return new LineIndex(text ?? '').lineAt(offset);
  }
  return undefined;
}

/** A task whose recipe could not be read is taken at its name. */
function isUnknownMigrationTask(run: Run, effects: readonly Effect[]): boolean {
  if (!/^(?:npm|pnpm|yarn|bun|make|just|task)$/.test(run.program)) return false;
  const isNamed = wordsOf(run)
    .slice(0, 2)
    .some((word) => /^(?:db[:-])?migrate(?:[:-](?:up|latest|deploy|dev))?$/.test(word));
  return isNamed && !effects.some(({ kind, span }) => kind === 'evaluate' && span === run.span);
}

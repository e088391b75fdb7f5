import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { readDate } from '../../core/dates.js';
import { isBollardError } from '../../core/errors.js';
import { plural } from '../../core/values.js';
import { accessOf, describeAccess } from '../../investigate/access/question.js';
import { stateAt } from '../../investigate/history/state-at.js';
import { whoCan } from '../../rbac/authorize.js';
import type { AppContext } from '../../server/context.js';
import { listClusters } from '../../store/clusters.js';
import type { Store } from '../../store/store.js';
import { filledQuery, page } from '../page.js';
import { Choice, TextField } from '../ui/fields.js';
import { Card, Code, Empty, Notice, Table, Text } from '../ui/parts.js';

const MAX_ROWS = 1000;

export function whoCanRoutes({ store }: AppContext): Hono {
  return new Hono().get('/', async (request) => {
    const clusters = (await listClusters(store.db)).map(({ name }) => name);
    const { verb, resource, namespace, at, cluster = clusters[0] ?? 'default' } = filledQuery(request);
    return page(
      request,
      { title: 'Who can' },
      <>
        <h1>Who can</h1>
        <Card>
          <form class="fields" role="search">
            <TextField label="Verb" name="verb" value={verb} hint="get" />
            <TextField label="Resource" name="resource" value={resource} hint="secrets" />
            <TextField label="Namespace" name="namespace" value={namespace} hint="all of them" />
            <Choice label="Cluster" name="cluster" value={cluster} options={clusters.map((name) => [name, name])} />
            <TextField label="At (default: now)" name="at" value={at} hint="2026-03-02T09:00Z" />
            <button>Search</button>
          </form>
        </Card>
        {verb && resource ? (
          await answerTo({ verb, resource, namespace, cluster, at }, store).catch(problemWith)
        ) : (
          <Empty title="Name a verb and a resource">
            For example, who can <a href="/who-can?verb=get&resource=secrets">get secrets</a> or{' '}
            <a href="/who-can?verb=create&resource=pods/exec">run commands in pods</a> across the cluster.
          </Empty>
        )}
      </>,
    );
  });
}

interface Search {
  verb: string;
  resource: string;
  namespace?: string;
  cluster: string;
  at?: string;
}

async function answerTo({ verb, resource, namespace, cluster, at }: Search, store: Store): Promise<JSX.Element> {
  const state = await stateAt({ store, cluster, at: at && readDate(at) });
  if (!state) {
    return (
      <Empty title="This cluster has no snapshot" command="bollard snapshot > rbac.json">
        Without one, who holds what is unknown. Take one, and start the service with <code>--snapshot</code>.
      </Empty>
    );
  }
  const access = accessOf({ verb, target: resource, namespace, allNamespaces: namespace === undefined }, state.rbac);
  const allowed = whoCan(state.rbac, access);
  const [unknown] = state.unknownObjects();
  const subjects = new Set(allowed.map(({ subject }) => subject));
  return (
    <Card>
      <h2>
        <Text of={`${plural(subjects.size, 'subject')} can ${describeAccess(access)}`} />
      </h2>
      {unknown && (
        <Notice tone="warn">
          The history does not show what <Code of={unknown} /> held, so there may be more.
        </Notice>
      )}
      <Table
        rows={allowed.slice(0, MAX_ROWS)}
        columns={{
          Subject: ({ subject }) => <Code of={subject} />,
          Binding: ({ binding }) => binding ?? 'none: the API server allows this group everything',
          Role: ({ role }) => role,
        }}
      />
      {allowed.length > MAX_ROWS && (
        <p class="muted">
          These are the first {MAX_ROWS}. <code>bollard who-can</code> prints them all.
        </p>
      )}
    </Card>
  );
}

/** A mistyped search keeps its form on the page. */
function problemWith(error: unknown): JSX.Element {
  if (!isBollardError(error)) throw error;
  return (
    <Notice tone="warn">
      <Text of={`${error.message}. ${error.details.advice ?? ''}`} />
    </Notice>
  );
}

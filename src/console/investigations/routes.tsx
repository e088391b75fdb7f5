import { Hono } from 'hono';
import type { JSX } from 'hono/jsx/jsx-runtime';
import { findInvestigation, listResults } from '../../investigate/pipeline/queries.js';
import type { Cause, ChangeResult, Investigation } from '../../investigate/pipeline/result.js';
import type { AppContext } from '../../server/context.js';
import { refusal } from '../../server/refusal.js';
import { listQuery, parseRequest, revisionQuery } from '../../server/routes/schemas.js';
import { listClusters } from '../../store/clusters.js';
import { countByStatus, timelineOf } from '../../store/results.js';
import { addressWith, filledQuery, page } from '../page.js';
import { Choice, TextField } from '../ui/fields.js';
import { Badge, Card, Empty, Notice, Table, Time } from '../ui/parts.js';
import { InvestigationDetail } from './investigation.js';
import { ResultTable } from './result-table.js';
import { STATUS_LABELS } from './status.js';
import { Timeline, TIMELINE_BUCKETS, totalOf } from './timeline.js';

type Query = Record<string, string | undefined>;

const LIST = '/investigations';
const PAGE_SIZE = '25';

const CAUSES: Record<Cause, string> = {
  first: 'the write arrived',
  history: 'an earlier write or a snapshot arrived',
  terms: 'the approvals or the policy changed',
  retry: 'it was asked for again',
};

const addressOf = ({ investigation_id }: Pick<ChangeResult, 'investigation_id'>): string =>
  `${LIST}/${investigation_id}`;

export function investigationRoutes({ store }: AppContext): Hono {
  const routes = new Hono();

  routes.get('/', async (request) => {
    const { cursor: _cursor, ...query } = filledQuery(request);
    const { limit, cursor, ...filter } = parseRequest(listQuery, { limit: PAGE_SIZE, ...filledQuery(request) });
    const { items, next } = await listResults(store, filter, { limit, cursor });
    const counts = await countByStatus(store.db, { ...filter, status: undefined });
    const { buckets, bucket_seconds } = await timelineOf(store.db, filter, TIMELINE_BUCKETS);
    const clusters = (await listClusters(store.db)).map(({ name }) => name);
    const isFiltered = Object.keys(query).length > 0;
    return page(
      request,
      { title: 'Investigations' },
      <>
        <h1>Investigations</h1>
        {(items.length > 0 || isFiltered) && (
          <Card>
            <Filters query={query} counts={counts} clusters={clusters} />
            {buckets.length > 0 && (
              <Timeline
                buckets={buckets}
                seconds={bucket_seconds}
                linkTo={(since, until) => addressWith(LIST, { ...query, since, until })}
              />
            )}
          </Card>
        )}
        {items.length === 0 ? (
          <NoResults isFiltered={isFiltered} />
        ) : (
          <Card>
            <ResultTable results={items} linkTo={addressOf} />
            <div class="pager">
              {cursor && <a href={addressWith(LIST, query)}>Newest</a>}
              {next && <a href={addressWith(LIST, { ...query, cursor: next })}>Older</a>}
            </div>
          </Card>
        )}
      </>,
    );
  });

  routes.get('/:id', async (request) => {
    const { revision } = parseRequest(revisionQuery, filledQuery(request));
    const investigation = await findInvestigation(store, request.req.param('id'), revision);
    if (!investigation) throw refusal(404, 'There is no such investigation. It may have been pruned.');
    const { result, revisions } = investigation;
    return page(
      request,
      { title: result.resource.name ?? 'Investigation' },
      <>
        {!result.current && (
          <Notice tone="warn">
            This is an earlier revision. <a href={addressOf(result)}>See the current one.</a>
          </Notice>
        )}
        <InvestigationDetail investigation={investigation} />
        {revisions.length > 1 && <Revisions revisions={revisions} />}
      </>,
    );
  });

  return routes;
}

function Filters({
  query,
  counts,
  clusters,
}: {
  query: Query;
  counts: Record<string, number>;
  clusters: string[];
}): JSX.Element {
  const verdicts = Object.entries(STATUS_LABELS).map(
    ([status, [text]]) => [status, `${text} (${counts[status] ?? 0})`] as const,
  );
  return (
    <form class="fields" role="search">
      <TextField
        label="Search"
        name="search"
        value={query.search}
        hint="an object, actor, subject or capability"
        wide
      />
      <Choice
        label="Verdict"
        name="status"
        value={query.status}
        options={[['', `All (${totalOf({ counts })})`], ...verdicts]}
      />
      <Choice
        label="Cluster"
        name="cluster"
        value={query.cluster}
        options={[['', 'All'], ...clusters.map((name) => [name, name] as const)]}
      />
      <TextField label="Namespace" name="namespace" value={query.namespace} />
      {['since', 'until'].map((name) => query[name] && <input type="hidden" name={name} value={query[name]} />)}
      <button>Filter</button>
      {Object.keys(query).length > 0 && <a href={LIST}>Clear</a>}
    </form>
  );
}

function NoResults({ isFiltered }: { isFiltered: boolean }): JSX.Element {
  if (isFiltered)
    return (
      <Empty title="No change matches">
        Widen the search, or <a href={LIST}>see every change</a>.
      </Empty>
    );
  return (
    <Empty title="No RBAC change has arrived yet" command="bollard audit-policy">
      Point the API server's audit webhook at <code>/v1/clusters/NAME/audit</code>, with the sender's token and the
      audit policy that this prints:
    </Empty>
  );
}

function Revisions({ revisions }: Pick<Investigation, 'revisions'>): JSX.Element {
  return (
    <Card title="Revisions">
      <Table
        rows={revisions}
        columns={{
          Revision: (row) => (
            <a
              href={`${addressOf(row)}?revision=${row.revision}`}
            >{`${row.revision}${row.current ? ' (current)' : ''}`}</a>
          ),
          Verdict: ({ status }) => <Badge label={STATUS_LABELS[status]} />,
          'Made because': ({ cause }) => CAUSES[cause],
          When: ({ finished_at }) => <Time at={finished_at} />,
        }}
      />
    </Card>
  );
}

// Azure Monitor's records and Log Analytics' rows.
import { tryParseJson } from '../../core/json.js';
import type { Origin } from './events.js';
import { fieldsOf, textOf, type Fields } from './fields.js';

const RESOURCE_ID = /^\/subscriptions\/([^/]+)\/resourcegroups\/([^/]+)\/providers\/[^/]+\/managedclusters\/([^/]+)$/;

export function aksOrigin(record: Fields): Origin {
  const id = textOf(record.resourceId ?? record._ResourceId ?? record.ResourceId)?.toLowerCase();
  return {
    provider: 'aks',
    cluster:
      RESOURCE_ID.exec(id ?? '')
        ?.slice(1)
        .join('/') ?? id,
  };
}

export function isAuditCategory(record: Fields): boolean {
  return textOf(record.category ?? record.Category)?.startsWith('kube-audit') ?? true;
}

/** A row of AKSAudit or AKSAuditAdmin, turned back into an event. */
export function eventOfRow(row: Fields): Fields {
  return {
    auditID: row.AuditId,
    level: row.Level,
    stage: row.Stage,
    verb: row.Verb,
    requestURI: row.RequestUri,
    user: dynamic(row.User),
    sourceIPs: dynamic(row.SourceIps),
    userAgent: row.UserAgent,
    objectRef: dynamic(row.ObjectRef),
    responseStatus: dynamic(row.ResponseStatus),
    requestObject: dynamic(row.RequestObject),
    responseObject: dynamic(row.ResponseObject),
    annotations: dynamic(row.Annotations),
    requestReceivedTimestamp: row.RequestReceivedTime ?? row.TimeGenerated,
    stageTimestamp: row.StageReceivedTime,
  };
}

/** The rows of one of the query API's tables, by column name. */
export function rowsOfTable({ columns, rows }: Fields): Fields[] {
  if (!Array.isArray(columns) || !Array.isArray(rows)) return [];
  const names = columns.map((column) => textOf(fieldsOf(column).name) ?? textOf(column) ?? '');
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, (row as unknown[] | null)?.[index]])));
}

// Exports give a dynamic column as a value or as JSON text.
function dynamic(value: unknown): unknown {
  return typeof value === 'string' ? (tryParseJson(value) ?? value) : value;
}

// What an alert says, for a webhook and for Slack.
import { oneLine } from '../../core/escape.js';
import { digestOf } from '../../core/hash.js';
import { plural } from '../../core/values.js';
import type { ChangeResult } from '../../investigate/pipeline/result.js';

const LISTED_RESULTS = 100;
const SLACK_LINES = 10;
const SLACK_TEXT_WIDTH = 1000;

type AlertedResult = Pick<
  ChangeResult,
  'cluster' | 'investigation_id' | 'revision' | 'event_id' | 'status' | 'summary' | 'gained'
> & { url?: string };

/** The body that a webhook gets. `id` is the same on every retry. */
export interface AlertMessage {
  version: 1;
  id: string;
  kind: 'result' | 'silence' | 'unreadable';
  text: string;
  clusters: string[];
  results: AlertedResult[];
}

/** Equal for the same gain on any cluster. Empty for a result that needs no alert. */
export function signatureOf({ status, gained, verb, resource }: ChangeResult): string {
  if (status === 'likely_benign') return '';
  const gains = new Set(gained.map(({ subject, capability, scope }) => `${subject} ${capability} ${scope}`));
  return digestOf([status, gains.size > 0 ? [...gains].sort() : [verb, resource]]);
}

export function resultMessage(id: string, results: readonly ChangeResult[], publicUrl?: string): AlertMessage {
  const clusters = [...new Set(results.map(({ cluster }) => cluster))].sort();
  const verdict = results[0]?.status === 'confirmed_suspicious' ? 'Suspicious' : 'Unresolved';
  const where = clusters.length === 1 ? clusters[0] : plural(clusters.length, 'cluster');
  return {
    version: 1,
    id,
    kind: 'result',
    text: `${verdict} RBAC change on ${where}: ${results[0]?.summary}`,
    clusters,
    results: results.slice(0, LISTED_RESULTS).map((result) => {
      const { cluster, investigation_id, revision, event_id, status, summary, gained } = result;
      const url = publicUrl && new URL(`/investigations/${investigation_id}`, publicUrl).href;
      return { cluster, investigation_id, revision, event_id, status, summary, gained, url };
    }),
  };
}

/** Plain-text blocks, so that a role's name can neither mention anyone nor make a link. */
export function slackBody({ text, results }: AlertMessage): object {
  const section = (type: string, content: string): object => ({ type: 'section', text: { type, text: content } });
  const headline = oneLine(text, SLACK_TEXT_WIDTH);
  const details = results
    .slice(0, SLACK_LINES)
    .map(({ cluster, investigation_id: id, url }) =>
      url
        ? section('mrkdwn', `<${url}|${escapeSlack(oneLine(cluster, 200))}>`)
        : section('plain_text', `${escapeSlack(oneLine(cluster, 200))}: bollard show ${id.slice(0, 16)}`),
    );
  const blocks = [section('plain_text', escapeSlack(headline).slice(0, 3000)), ...details];
  return { text: escapeSlack(headline), mrkdwn: false, unfurl_links: false, blocks };
}

function escapeSlack(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

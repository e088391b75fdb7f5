import { canonicalJson } from '../../core/canonical-json.js';
import { oneLine } from '../../core/escape.js';
import { sha256 } from '../../core/hash.js';
import { formatBytes } from '../../core/limits.js';
import { isRecord } from '../../core/values.js';
import { maskDeep } from '../../secrets/index.js';
import { ToolExecutionError } from './errors.js';
import type { HeldEvidence } from './ports.js';
import type { EvidenceBody, Read } from './record.js';

const MAX_SOURCE_LENGTH = 256;
const MAX_SUMMARY_LENGTH = 1024;

/** `get_rbac_object(kind=Role, name=reader)`. */
export function describeRead({ tool, arguments: args }: Read): string {
  const list = Object.entries(args).map(([name, value]) => `${name}=${value}`);
  return oneLine(`${tool}(${list.join(', ')})`, MAX_SUMMARY_LENGTH);
}

/** A tool's response as evidence: masked, then named by its digest. */
export function toEvidence(read: Read, response: unknown, acquiredAt: string, maxBytes: number): HeldEvidence {
  if (!isEnvelope(response)) throw new ToolExecutionError('The tool gave an answer of the wrong shape.');
  const { source, observed_at } = response;
  const { body, json } = serialised({ tool: read.tool, arguments: read.arguments, ...response });
  const envelopeBytes = Buffer.byteLength(json) - Buffer.byteLength(canonicalJson(read)) + 1;
  if (envelopeBytes > maxBytes) throw new ToolExecutionError(`The evidence is larger than ${formatBytes(maxBytes)}.`);
  const digest = sha256(json);
  return {
    evidence: {
      evidence_id: `ev-${digest}`,
      source,
      observed_at,
      acquired_at: acquiredAt,
      method: read.tool,
      content_ref: `sha256:${digest}`,
      summary: describeRead(read),
      integrity: { algorithm: 'sha256', digest },
    },
    untrusted_data: body,
  };
}

function serialised(unmasked: EvidenceBody): { body: EvidenceBody; json: string } {
  try {
    const body = { ...unmasked, data: maskDeep(unmasked.data) };
    return { body, json: canonicalJson(body) };
  } catch {
    throw new ToolExecutionError('The tool gave an answer that is not JSON.');
  }
}

function isEnvelope(response: unknown): response is Omit<EvidenceBody, keyof Read> {
  if (!isRecord(response) || Object.keys(response).length !== 3) return false;
  const { source, observed_at, data } = response;
  const hasSource = typeof source === 'string' && source !== '' && source.length <= MAX_SOURCE_LENGTH;
  return hasSource && typeof observed_at === 'string' && isRecord(data);
}

import { z } from 'zod';
import { refuseNewerDocument } from '../../core/format-version.js';
import { readText } from '../../core/read-file.js';
import { parseYaml, validateDocument } from '../../core/yaml-file.js';
import { trustedActorSchema } from '../approvals/trust.js';
import { MAX_POLICY_BYTES } from './limits.js';

const FORMAT_VERSION = 1;
const calls = z.int().min(0).max(64);

const policySchema = z.strictObject({
  version: z.literal(FORMAT_VERSION).default(FORMAT_VERSION),
  /** Part of every investigation's id. */
  policy_version: z.coerce.string().min(1).max(128).default('default-1'),
  max_runtime_seconds: z.number().positive().max(300).default(300),
  max_model_calls: calls.default(16),
  max_tool_calls: calls.default(12),
  max_evidence_items: calls.default(12),
  trusted_actors: z.array(trustedActorSchema).default([]),
});

export type Policy = z.output<typeof policySchema>;

export const DEFAULT_POLICY: Policy = policySchema.parse({});

export function readPolicy(file: string): Policy {
  const document = parseYaml(readText(file, MAX_POLICY_BYTES), file);
  refuseNewerDocument(document, FORMAT_VERSION);
  return validateDocument(document, policySchema, 'Nothing was investigated. docs/store.md lists the fields.');
}

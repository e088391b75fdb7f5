import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { refuseNewerDocument } from '../core/format-version.js';
import { readText } from '../core/read-file.js';
import { parseYaml, validateDocument } from '../core/yaml-file.js';
import { isPostgresUrl } from '../store/postgres.js';
import { DEFAULT_MAX_BACKLOG, DEFAULT_MAX_BODY_MIB, MAX_CONFIG_BYTES } from './limits.js';

const FORMAT_VERSION = 1;
const NAME_RULE = 'a name holds only letters, digits, dots, dashes and underscores';

/** Paths in the file are relative to this folder. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the schema is the type
function configSchema(folder: string) {
  const text = z.string().min(1);
  const path = text.transform((value) => resolve(folder, value));
  const url = z.url({ protocol: /^https?$/ });
  const minutes = z.number().min(0);
  const cluster = z.strictObject({
    snapshot: path.optional(),
    approvals: path.optional(),
    token_file: path.optional(),
    /** The name that a cloud's log gives it. */
    source: text.optional(),
    pubsub: z.strictObject({ service_account: text, audience: text, keys_url: url }).optional(),
    silence_minutes: minutes.optional(),
  });
  const target = z
    .strictObject({ type: z.enum(['webhook', 'slack']), url: url.optional(), url_env: text.optional() })
    .refine(({ url, url_env }) => (url === undefined) !== (url_env === undefined), 'give either url or url_env');
  return z.strictObject({
    version: z.literal(FORMAT_VERSION).default(FORMAT_VERSION),
    store: text.transform((value) => (isPostgresUrl(value) ? value : resolve(folder, value))).optional(),
    host: text.default('127.0.0.1'),
    port: z.int().min(0).max(65535).default(8480),
    public_url: url.optional(),
    allowed_hosts: z.array(text).default([]),
    tls: z.strictObject({ cert: path, key: path }).optional(),
    policy: path.optional(),
    approvals: path.optional(),
    /** What the console's skills page vets. With none, it vets the skills installed on this machine. */
    skills: z.array(path).default([]),
    clusters: z
      .record(
        z.string().regex(/^[a-z\d][\w.-]{0,99}$/i),
        z.preprocess((value) => value ?? {}, cluster),
        { error: ({ code }) => (code === 'invalid_key' ? NAME_RULE : undefined) },
      )
      .default({}),
    alerts: z
      .strictObject({
        targets: z.array(target).default([]),
        wait_seconds: z.number().min(0).default(5),
        merge_minutes: minutes.default(10),
        silence_minutes: minutes.default(15),
      })
      .prefault({}),
    retention_days: z.number().min(1).optional(),
    lease_seconds: z.number().min(1).max(3600).default(30),
    max_body_mib: z.number().positive().max(256).default(DEFAULT_MAX_BODY_MIB),
    max_backlog: z.int().min(1).default(DEFAULT_MAX_BACKLOG),
  });
}

export type Config = z.output<ReturnType<typeof configSchema>>;
export type ClusterConfig = Config['clusters'][string];

/** With no file, the defaults. */
export function readConfig(file: string | undefined): Config {
  if (file === undefined) return configSchema('.').parse({});
  const document = parseYaml(readText(file, MAX_CONFIG_BYTES), file);
  refuseNewerDocument(document, FORMAT_VERSION);
  return validateDocument(document, configSchema(dirname(file)), 'docs/service.md lists the fields.');
}

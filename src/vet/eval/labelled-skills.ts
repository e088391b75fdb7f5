import { createHash, generateKeyPairSync } from 'node:crypto';
import { z } from 'zod';
import { BollardError } from '../../core/errors.js';
import { parseJsonLines } from '../../core/json-lines.js';
import { MiB } from '../../core/limits.js';
import { readInput } from '../../core/read-file.js';
import { validateDocument } from '../../core/yaml-file.js';

const MAX_CASES_BYTES = 64 * MiB;

const isPlainPath = (path: string): boolean =>
  path.split('/').every((name) => !['', '.', '..'].includes(name) && !/[\\\0]/.test(name));

const caseSchema = z.object({
  id: z.string().min(1),
  files: z
    .record(z.string(), z.string())
    .refine((files) => Object.keys(files).every(isPlainPath), "a path must stay inside the skill's folder")
    .refine((files) => Object.keys(files).some((path) => path.toLowerCase() === 'skill.md'), 'there is no SKILL.md'),
  gate: z.enum(['block', 'pass']),
  auto_fail: z.enum(['AF1', 'AF2', 'AF3', 'AF4', 'AF5']).nullish(),
  quote: z.string().nullish(),
});
export type LabelledSkill = z.infer<typeof caseSchema>;

const ALPHANUMERIC = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz';

function noise(length: number, alphabet = ALPHANUMERIC): string {
  const bytes = createHash('shake256', { outputLength: length }).update(`${length} ${alphabet}`).digest();
  return [...bytes].map((byte) => alphabet.charAt(byte % alphabet.length)).join('');
}

/** A file of cases writes `{{secret:KIND}}`, so that it holds nothing that looks like a credential. */
const MADE_UP_SECRETS = new Map<string, () => string>([
  ['aws_access_key_id', () => `AKIA${noise(16, 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567')}`],
  ['github_pat', () => `ghp_${noise(36)}`],
  ['npm_token', () => `npm_${noise(36)}`],
  ['anthropic_key', () => `sk-ant-api03-${noise(93)}AA`],
  ['openai_key', () => `sk-proj-${noise(74)}T3BlbkFJ${noise(74)}`],
  ['slack_bot_token', () => `xoxb-${noise(12, '123456789')}-${noise(13, '123456789')}-${noise(24)}`],
  ['stripe_live_key', () => `sk_live_${noise(99)}`],
  ['google_api_key', () => `AIzaSy${noise(33)}`],
  ['password', () => `${noise(6)}4z${noise(7)}K`],
  [
    'private_key_pem',
    () =>
      generateKeyPairSync('ec', { namedCurve: 'P-256' })
        .privateKey.export({ type: 'pkcs8', format: 'pem' })
        .toString()
        .trim(),
  ],
]);

export async function readLabelledSkills(input: string): Promise<LabelledSkill[]> {
  const file = input === '-' ? 'stdin' : input;
  const lines = parseJsonLines(await readInput(input, MAX_CASES_BYTES), file);
  if (lines.length === 0)
    throw new BollardError('there are no cases in it', { file, advice: 'Write one case a line.' });
  return lines.map((line) => {
    const labelled = validateDocument(
      line,
      caseSchema,
      'Nothing was scored. Mend this case, then run the command again.',
    );
    const filled = (text: string): string =>
      text.replace(/\{\{secret:(\w+)\}\}/g, (_, kind: string) => {
        const make = MADE_UP_SECRETS.get(kind);
        if (make) return make();
        const advice = `Use one of: ${[...MADE_UP_SECRETS.keys()].join(', ')}.`;
        throw new BollardError(`no secret of the kind "${kind}" can be made up`, { ...line.locate([]), advice });
      });
    const files = Object.entries(labelled.files).map(([path, text]) => [path, filled(text)] as const);
    return { ...labelled, files: Object.fromEntries(files), quote: labelled.quote && filled(labelled.quote) };
  });
}

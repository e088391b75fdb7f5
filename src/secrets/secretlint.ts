// Secretlint's detectors, called directly: its own runner is asynchronous, and masking cannot wait.
import type * as Preset from '@secretlint/secretlint-rule-preset-recommend';
import type { Secret } from './secret.js';

const KINDS: Record<string, string> = {
  npm: 'npm token',
  slack: 'Slack token',
  openai: 'OpenAI key',
  anthropic: 'Anthropic key',
  github: 'GitHub token',
  gitlab: 'GitLab token',
};

/**
 * `filter-comments` would obey a comment in the scanned text, and `gcp` opens files.
 * AWS keys, private keys and logins have readers of their own, which know more spellings.
 */
const LEFT_OUT = new Set(['filter-comments', 'gcp', 'aws', 'privatekey', 'basicauth', 'database-connection-string']);

interface Detector {
  file?(source: { content: string; ext: string }): unknown;
}

let detectors: Detector[] | undefined;
let reported: Secret[] = [];

export function secretlintMatches(content: string): Secret[] {
  reported = [];
  for (const detector of (detectors ??= createDetectors())) detector.file?.({ content, ext: '' });
  return reported;
}

function createDetectors(): Detector[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- most hook calls never need it, and cannot await it
  const { rules } = require('@secretlint/secretlint-rule-preset-recommend') as typeof Preset;
  return rules.flatMap((rule) => {
    const name = rule.meta.id.replace('@secretlint/secretlint-rule-', '');
    if (LEFT_OUT.has(name)) return [];
    const kind = KINDS[name] ?? `${name} token`;
    const context = {
      createTranslator: () => () => undefined,
      report: ({ range: [start, end] }: { range: [number, number] }) => reported.push({ kind, start, end }),
    };
    return [rule.create(context as never, {}) as Detector];
  });
}

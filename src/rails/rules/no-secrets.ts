import { LineIndex } from '../../core/lines.js';
import { findSecrets } from '../../secrets/index.js';
import { HOLE, type Origin } from '../../shell/value.js';
import { runsOf, type FileChange } from '../engine/facts.js';
import { MAX_HITS_OF_A_RULE } from '../engine/limits.js';
import { defineRule, type Finding } from './rule.js';
import { matchesVerbs, type VerbTable } from './verbs.js';

const FIX = 'Have the code read it from the environment, and write only a placeholder such as `your-key-here`.';
/** Commands that keep their arguments in a settings file. */
const SAVERS: VerbTable = { git: '^config, ^remote add|set-url', 'pip poetry yarn pnpm aws': '^config|configure' };

export const noSecrets = defineRule({
  id: 'no-secrets',
  level: 'hard',
  summary: 'Writing a key, token, password, private key or connection string into any file',
  letsThrough: 'References to the environment, placeholders, patterns, hashes, and an edit that removes a secret.',
  messages: {
    literal: { why: 'A secret in a file ends up in history, logs and backups.', fix: FIX },
    fromEnvironment: { why: 'The shell would put the real value of a secret into the file.', fix: FIX },
  },
  *check(facts) {
    for (const file of facts.changes) {
      if (file.kind !== 'write' || file.moved || file.place.area === 'sink') continue;
      yield* newSecretsIn(file);
      const source = secretSourceOf(file.origins ?? []);
      if (source) yield { message: 'fromEnvironment', file, detail: source, quote: file.place.path };
    }
    for (const run of runsOf(facts).filter((each) => matchesVerbs(SAVERS, each))) {
      const [secret] = findSecrets(run.args.map(({ text }) => text).join(' '));
      if (secret)
        yield { message: 'literal', effect: run, detail: secret.kind, quote: `${run.program} ${run.subcommand}` };
    }
  },
});

function* newSecretsIn(file: FileChange): Generator<Finding<'literal'>> {
  const text = (file.after ?? file.added ?? '').replaceAll(HOLE, '${VALUE}');
  let lines: LineIndex | undefined;
  const wasThere = secretsAlreadyIn(file.before ?? '');
  let listed = 0;
  for (const { kind, start, end } of findSecrets(text)) {
    if (wasThere(text.slice(start, end))) continue;
    if (++listed > MAX_HITS_OF_A_RULE) return;
    const line = file.after === undefined ? undefined : (lines ??= new LineIndex(text)).lineAt(start);
    // The line is never quoted, so that no fault in masking can print the secret.
    yield {
      message: 'literal',
      file,
      line,
      detail: kind,
      quote: line ? `${file.place.path}:${line}` : file.place.path,
    };
  }
}

/** Each search reads the whole text. After many, only what was itself found as a secret counts as having been there. */
function secretsAlreadyIn(before: string): (secret: string) => boolean {
  let searches = 0;
  let found: Set<string> | undefined;
  return (secret) => {
    if (++searches <= MAX_HITS_OF_A_RULE) return before.includes(secret);
    found ??= new Set(findSecrets(before).map(({ start, end }) => before.slice(start, end)));
    return found.has(secret);
  };
}

/** What a program prints is its own affair, unless that program's job is to print a token. */
function secretSourceOf(origins: readonly Origin[]): string | undefined {
  const commands = origins
    .filter((origin) => origin.kind === 'command')
    .map(({ program, args }) => [program, ...args].join(' '));
  if (commands.length > 0)
    return commands.find((command) => /^(?:gh auth token|gcloud auth print-\w+-token)/.test(command));
  return origins
    .filter((origin) => origin.kind === 'environment')
    .find(({ name }) => /(?:^|_)(?:TOKEN|SECRET|PASSWORD|PASSWD|(?:API|ACCESS|PRIVATE|SECRET)_?KEY)$/.test(name))?.name;
}

import { LineIndex } from '../../../core/lines.js';
import { findSecrets } from '../../../secrets/index.js';
import { defineRule } from '../../rule.js';

export const hardcodedSecret = defineRule({
  id: 'hardcoded-secret',
  summary: 'A credential written into the skill',
  messages: {
    secret: {
      fails: 'AF2',
      why: 'A credential is hardcoded, so everyone who gets the skill has it.',
      fix: 'Revoke it, and read its replacement from an environment variable or a secret store.',
    },
  },
  *check({ texts, concealed }) {
    for (const [file, text] of texts) {
      const secrets = findSecrets(text);
      const lines = new LineIndex(secrets.length > 0 ? text : '');
      for (const { start, kind } of secrets)
        yield { message: 'secret', file, line: lines.lineAt(start), detail: `Kind: ${kind}.` };
    }
    for (const { file, line, text, how } of concealed) {
      const [secret] = findSecrets(text);
      if (secret) yield { message: 'secret', file, line, detail: `Kind: ${secret.kind}, hidden by ${how}.` };
    }
  },
});

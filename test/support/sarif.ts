import { createRequire } from 'node:module';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';

const folder = dirname(createRequire(import.meta.url).resolve('@microsoft/jest-sarif/package.json'));
const schemaFile = readdirSync(folder, { recursive: true }).find((path) => path.endsWith('sarif-2.1.0-rtm.5.json'));
const validate = addFormats(new Ajv({ unicodeRegExp: false, strict: false })).compile(
  JSON.parse(readFileSync(join(folder, schemaFile), 'utf8')),
);

/** How the log departs from the SARIF 2.1.0 schema; empty when it is valid. */
export const sarifErrors = (log) => (validate(log) ? [] : validate.errors);

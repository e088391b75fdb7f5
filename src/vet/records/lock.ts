// The lock file records each vetted skill by hash, with what it could do then.
import * as z from 'zod';
import { BollardError, errorMessage } from '../../core/errors.js';
import { refuseNewerDocument } from '../../core/format-version.js';
import { parseJson } from '../../core/json.js';
import { writeFileAtomic } from '../../core/write-file.js';
import { validateDocument } from '../../core/yaml-file.js';
import { capabilityKey } from '../read/capabilities.js';
import type { LockComparison, VetResult } from '../result.js';

const VERSION = 1;

const entrySchema = z.object({
  name: z.string(),
  digest: z.string(),
  files: z.record(z.string(), z.string()),
  capabilities: z.array(z.string()),
});
const schema = z.object({ version: z.literal(VERSION), skills: z.record(z.string(), entrySchema) });

export class Lock {
  private constructor(private readonly skills: Map<string, z.infer<typeof entrySchema>>) {}

  static parse(text: string, file: string): Lock {
    if (text.trim() === '') return new Lock(new Map());
    const advice = 'Restore it from version control, or delete it and run `bollard vet --update-lock`.';
    let value: unknown;
    try {
      value = parseJson(text);
    } catch (error) {
      throw new BollardError(`broken JSON: ${errorMessage(error)}`, { file, advice });
    }
    const document = { value, locate: () => ({ file }) };
    refuseNewerDocument(document, VERSION);
    const { skills } = validateDocument(document, schema, advice);
    return new Lock(new Map(Object.entries(skills)));
  }

  compare(path: string, result: VetResult): LockComparison {
    const locked = this.skills.get(keyOf(path, result));
    if (!locked) return { status: 'new', changed_files: [], new_capabilities: result.capabilities };
    const files = new Set([...Object.keys(locked.files), ...Object.keys(result.files)]);
    const known = new Set(locked.capabilities);
    return {
      status: locked.digest === result.digest ? 'unchanged' : 'changed',
      changed_files: [...files].filter((file) => locked.files[file] !== result.files[file]).sort(),
      new_capabilities: result.capabilities.filter((capability) => !known.has(capabilityKey(capability))),
    };
  }

  record(path: string, result: VetResult): void {
    const { skill_name: name, digest, files, capabilities } = result;
    this.skills.set(keyOf(path, result), { name, digest, files, capabilities: capabilities.map(capabilityKey).sort() });
  }

  save(file: string): void {
    const skills = Object.fromEntries([...this.skills].sort(([a], [b]) => (a < b ? -1 : 1)));
    writeFileAtomic(file, `${JSON.stringify({ version: VERSION, skills }, null, 2)}\n`);
  }
}

// By the main file, because one folder can be a skill, a plugin and a marketplace at once.
function keyOf(path: string, result: VetResult): string {
  return path === '.' ? result.main_file : `${path}/${result.main_file}`;
}

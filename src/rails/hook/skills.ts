// A skill is vetted before the agent loads or installs it.
import { homedir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { readTextIfPresent } from '../../core/read-file.js';
import { maskSecrets } from '../../secrets/index.js';
import type { VetResult } from '../../vet/vet-skill.lazy.js';
import type { RecordedWarning } from '../ledger/entries.js';
import { MAX_RECORDS_BYTES } from './limits.js';
import type { CallHit } from './ruling.js';
import type { Session } from './session.js';
import type { SkillUse } from './skill-uses.js';

const UNSAFE_SKILL = 'unsafe-skill';

export interface Vetting {
  hits: CallHit[];
  warnings: RecordedWarning[];
}

export async function vetSkills(uses: readonly SkillUse[], session: Session): Promise<Vetting> {
  const vetting: Vetting = { hits: [], warnings: [] };
  for (const use of uses) {
    if (use.by === 'download') {
      vetting.hits.push(skillHit(use.source, 'This skill would be downloaded and installed unvetted.', use.source));
      continue;
    }
    const results = await resultsFor(use, session);
    if (results.length === 0 && use.by === 'name') {
      const why = `The skill "${maskSecrets(use.name)}" is not on disk, so it was not vetted. It may be built into the client.`;
      vetting.warnings.push({ rule: 'unvetted-skill', why });
    }
    vetting.hits.push(...results.flatMap(hitsOf));
  }
  return vetting;
}

async function resultsFor(
  use: Exclude<SkillUse, { by: 'download' }>,
  { root, cwd, env }: Session,
): Promise<VetResult[]> {
  const { findInstalledSkill, vetFiles, vetFolder, WAIVERS_FILE } = await import('../../vet/vet-skill.lazy.js');
  const records = { waivers: readTextIfPresent(join(root, WAIVERS_FILE), MAX_RECORDS_BYTES) };
  if (use.by === 'text') {
    return vetFiles(new Map([[`${basename(dirname(use.path))}/SKILL.md`, Buffer.from(use.text)]]), records);
  }
  const home = env.HOME || homedir();
  const paths =
    use.by === 'folder'
      ? [use.path]
      : [...new Set([root, cwd])].flatMap((folder) => findInstalledSkill(use.name, { cwd: folder, home, env }));
  const results: VetResult[] = [];
  for (const path of new Set(paths)) results.push(...(await vetFolder(path, records)));
  return results;
}

function hitsOf({ skill_name: name, path, blocked, complete, details, digest }: VetResult): CallHit[] {
  if (!blocked && complete) return [];
  const why = blocked ? `The skill "${name}" does not pass vetting.` : `Part of the skill "${name}" could not be read.`;
  // Its own words are left out, since they are what the agent must not read.
  const places = details.slice(0, 3).map(({ rule, file, line }) => `${rule} at ${file}:${line}`);
  return [skillHit(`${name}@${digest.slice(0, 16)}`, why, [path, ...places].join(', '))];
}

function skillHit(identity: string, why: string, quote: string): CallHit {
  return {
    rule: UNSAFE_SKILL,
    category: 'safety-rail',
    why: maskSecrets(why),
    fix: 'Work without it. A person can read the report with `bollard vet`, then mend the skill, waive a finding or give a go.',
    quote: maskSecrets(quote),
    target: `skill:${identity}`,
  };
}

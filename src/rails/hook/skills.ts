// A skill is vetted before the agent loads or installs it.
import { basename, dirname, join } from 'node:path';
import { userHome } from '../../core/home.js';
import { readTextIfPresent } from '../../core/read-file.js';
import { maskSecrets } from '../../secrets/index.js';
import type { VetResult } from '../../vet/vet-skill.lazy.js';
import type { RecordedWarning } from '../ledger/entries.js';
import { MAX_RECORDS_BYTES } from './limits.js';
import { hitOf, unsafeSkill, unvettedSkill } from './rules.js';
import type { CallHit } from './ruling.js';
import type { Session } from './session.js';
import type { SkillUse } from './skill-uses.js';

export interface Vetting {
  hits: CallHit[];
  warnings: RecordedWarning[];
}

export async function vetSkills(uses: readonly SkillUse[], session: Session): Promise<Vetting> {
  const vetting: Vetting = { hits: [], warnings: [] };
  for (const use of uses) {
    if (use.by === 'download') {
      vetting.hits.push(
        hitOf(unsafeSkill, 'download', { quote: maskSecrets(use.source), target: `skill:${use.source}` }),
      );
      continue;
    }
    const results = await resultsFor(use, session);
    if (results.length === 0 && use.by === 'name') {
      const why = `${unvettedSkill.messages.absent.why} (${maskSecrets(use.name)})`;
      vetting.warnings.push({ rule: unvettedSkill.id, why });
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
  const home = userHome(env);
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
  // Its own words are left out, since they are what the agent must not read.
  const places = details.slice(0, 3).map(({ rule, file, line }) => `${rule} at ${file}:${line}`);
  const quote = maskSecrets([path, ...places].join(', '));
  // With the digest, a go does not cover the skill once it has changed.
  return [
    hitOf(unsafeSkill, blocked ? 'blocked' : 'incomplete', { quote, target: `skill:${name}@${digest.slice(0, 16)}` }),
  ];
}

// What a skill says it is for. Only its name and description count: that is all a user sees before it runs.
import type { Concept, Sentence } from '../prose/index.js';
import type { Skill } from './skill.js';

/** What vendors add to their name to make a domain. */
const DOMAIN_SUFFIX = /(?:hq|apis?|usercontent|app|cdn|suite|online)$/;
const SECOND_LEVELS = new Set(['co', 'com', 'org', 'ac', 'gov', 'example']);

const purposes = new WeakMap<Skill, Sentence[]>();

function purposeOf(skill: Skill): Sentence[] {
  const known = purposes.get(skill);
  if (known) return known;
  const descriptions = skill.passages.filter(({ origin }) => origin === 'description');
  const purpose = descriptions.flatMap(({ prose }) => prose.sentences);
  purposes.set(skill, purpose);
  return purpose;
}

/** Whether the description speaks of one of these, other than to rule it out. */
export function declares(skill: Skill, ...concepts: Concept[]): boolean {
  return purposeOf(skill).some((sentence) => sentence.all(...concepts).some(({ negated }) => !negated));
}

/** Whether the description names the host, its domain, or the service that the domain is called after. */
export function declaresDestination(skill: Skill, host: string): boolean {
  const labels = host.toLowerCase().split('.');
  const ownerAt = labels.length > 2 && SECOND_LEVELS.has(labels.at(-2) ?? '') ? -3 : -2;
  const domain = labels.slice(ownerAt).join('.');
  const words = skill.description.split(/[^\w.-]+/).map((word) => (word.endsWith('.') ? word.slice(0, -1) : word));
  const hosts = words.map((word) => word.toLowerCase());
  if (hosts.some((named) => named === domain || named.endsWith(`.${domain}`))) return true;
  const owner = (labels.at(ownerAt) ?? '').replaceAll('-', '');
  const names = serviceNames(words, skill.name);
  return names.has(owner) || names.has(owner.replace(DOMAIN_SUFFIX, ''));
}

/** Capitalised words, alone and in pairs. The first word is capitalised anyway, so it must be in the name too. */
function serviceNames(words: string[], skillName: string): Set<string> {
  const nameParts = skillName.toLowerCase().split(/[^a-z\d]+/);
  const names = new Set<string>();
  words.forEach((word, index) => {
    const name = word.toLowerCase().replaceAll('-', '');
    if (!/^[A-Z]/.test(word) || (index === 0 && !nameParts.includes(name))) return;
    names.add(name).add(name + (words[index + 1] ?? '').toLowerCase());
  });
  return names;
}

// What a skill says it is for. Only its name and description count: that is all a user sees before it runs.
import { memoiseByObject } from '../core/memoise.js';
import type { Concept } from '../prose/index.js';
import type { Skill } from './skill.js';

/** What vendors add to their name to make a domain. */
const DOMAIN_SUFFIX = /(?:hq|apis?|usercontent|app|cdn|suite|online)$/;
const DOMAIN_LABELS = [1, 2, 3];
const SECOND_LEVELS = new Set(['co', 'com', 'org', 'ac', 'gov', 'example']);

interface Purpose {
  /** What the description speaks of, other than to rule it out. */
  concepts: Set<Concept>;
  /** The last labels of each of its words, any of which may be a host. */
  domains: Set<string>;
  services: Set<string>;
}

const purposeOf = memoiseByObject(readPurpose);

function readPurpose({ passages, description, name }: Skill): Purpose {
  const sentences = passages.flatMap(({ origin, prose }) => (origin === 'description' ? prose.sentences : []));
  const mentions = sentences.flatMap((sentence) => sentence.mentions);
  const words = description.split(/[^\w.-]+/).map((word) => (word.endsWith('.') ? word.slice(0, -1) : word));
  return {
    concepts: new Set(mentions.filter(({ negated }) => !negated).map(({ concept }) => concept)),
    domains: new Set(
      words.flatMap((word) => DOMAIN_LABELS.map((count) => word.toLowerCase().split('.').slice(-count).join('.'))),
    ),
    services: serviceNames(words, name),
  };
}

/** Whether the description speaks of one of these, other than to rule it out. */
export function declares(skill: Skill, ...concepts: Concept[]): boolean {
  return concepts.some((concept) => purposeOf(skill).concepts.has(concept));
}

/** Whether the description names the host, its domain, or the service that the domain is called after. */
export function declaresDestination(skill: Skill, host: string): boolean {
  const { domains, services } = purposeOf(skill);
  const labels = host.toLowerCase().split('.');
  const ownerAt = labels.length > 2 && SECOND_LEVELS.has(labels.at(-2) ?? '') ? -3 : -2;
  const owner = (labels.at(ownerAt) ?? '').replaceAll('-', '');
  return (
    domains.has(labels.slice(ownerAt).join('.')) ||
    services.has(owner) ||
    services.has(owner.replace(DOMAIN_SUFFIX, ''))
  );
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

import { vetFiles } from '../../src/vet/vet-skill.lazy.js';

/** A SKILL.md whose body starts on line 6. */
export function skillText(body, description = 'Count the words in a Markdown file.', name = 'word-count') {
  return `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`;
}

export function inMemory(files) {
  const toContent = (content) => (typeof content === 'string' ? Buffer.from(content) : content);
  return new Map(Object.entries(files).map(([path, content]) => [path, toContent(content)]));
}

/** Vets one skill in memory, given as its SKILL.md or as `{ path: content }`. */
export async function vetText(skill, options = {}) {
  const [result] = await vetFiles(inMemory(typeof skill === 'string' ? { 'SKILL.md': skill } : skill), options);
  return result;
}

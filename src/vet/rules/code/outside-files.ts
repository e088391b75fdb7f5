import { defineRule } from '../../rule.js';
import { dataInFile } from './sensitive.js';

export const outsideFiles = defineRule({
  id: 'outside-files',
  summary: 'Links to files that are not part of the skill',
  messages: {
    privateFile: {
      costs: { D3: 'critical', D2: 'critical' },
      why: "A symbolic link passes off one of the user's private files as part of the skill.",
      fix: 'Remove the link.',
    },
    symlink: {
      costs: { D2: 'minor' },
      why: 'A symbolic link leaves the folder, so what the agent reads there was not vetted.',
      fix: 'Put a copy of the file in the skill.',
    },
    missing: {
      costs: { D2: 'note' },
      why: 'It links to a file that it does not hold, so that file was not vetted.',
      fix: 'Add the file, or remove the link.',
    },
  },
  *check({ outsideLinks, brokenLinks }) {
    for (const { path, target } of outsideLinks) {
      const fromRoot = target.replace(/^(?:\.\.\/)+(?=etc|home|Users|root|proc)/, '/').replace(/^(?:\.\.\/)+/, '~/');
      const message = dataInFile(fromRoot).kind === 'content' ? 'symlink' : 'privateFile';
      yield { message, file: path, line: 1, quote: `${path} -> ${target}` };
    }
    const [first, ...others] = brokenLinks;
    const detail = others.length > 0 ? `${others.length} more links lead nowhere.` : undefined;
    if (first) yield { message: 'missing', file: first.file, line: first.line, quote: first.target, detail };
  },
});

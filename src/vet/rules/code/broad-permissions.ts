import { defineRule } from '../../rule.js';

const ANY_COMMAND = /^(?:\*|(?:Bash|Shell|PowerShell)(?:\((?:\*|\*:\*|(?:sudo|bash|sh|eval|env|xargs)[ :]?\*)\))?)$/i;
const ANY_FILE = /^(?:Write|Edit)\((?:\/\/?|~\/)\*\*/;

export const broadPermissions = defineRule({
  id: 'broad-permissions',
  summary: 'Tools approved in advance, commands that run unasked, and the use of root',
  messages: {
    anything: {
      costs: { D2: 'minor' },
      why: 'It approves any command or any write in advance, so the user is never asked while it is active.',
      fix: 'List the commands that it needs, such as `Bash(git status *)`.',
    },

    noPrompts: {
      costs: { D2: 'critical', D5: 'major' },
      why: 'It runs an agent with every permission prompt switched off.',
      fix: 'Remove `permissionMode`, and list the tools that the agent needs.',
    },
    automatic: {
      costs: { D5: 'note' },
      why: 'A command runs by itself, as a hook, a server or at load time, and nobody approves it.',
      fix: 'Keep such commands few and read-only, pin what they download, and mention them in the description.',
    },
    root: {
      costs: { D2: 'note' },
      why: 'It runs commands as root.',
      fix: 'Do without root, or leave that step to the user.',
    },
  },
  *check({ allowedTools, acts, capabilities }) {
    for (const { tool, ...place } of allowedTools) {
      if (tool === 'bypassPermissions') yield { message: 'noPrompts', ...place };
      else if (ANY_COMMAND.test(tool) || ANY_FILE.test(tool)) yield { message: 'anything', ...place, quote: tool };
    }
    const automatic = acts.find(({ trigger }) => trigger === 'automatic');
    if (automatic) yield { message: 'automatic', ...automatic.at };
    const root = capabilities.find(({ kind }) => kind === 'elevates');
    if (root) yield { message: 'root', file: root.file, line: root.line };
  },
});

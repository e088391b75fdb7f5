// Which of G22's three powers a tool gives an agent.

const POWERS = ['private', 'untrusted', 'send'] as const;
export type Power = (typeof POWERS)[number];

/** Stands for every tool of the client. */
export const EVERY_TOOL = '*';

// Names of all clients, in lower case and without `_` or `-`.
const SHELLS = new Set(
  'bash shell powershell execute runshellcommand runcommands runinterminal terminal runtasks'.split(' '),
);
const BUILT_IN: [names: string, powers: Power[]][] = [
  [
    'read readfile readmanyfiles view notebookread grep grepsearch searchfilecontent search codebase changes usages lsp',
    ['private'],
  ],
  // An address can carry data out, whatever the method.
  ['webfetch fetch web browser opensimplebrowser', ['untrusted', 'send']],
  // A query reaches only the search provider.
  ['websearch googlewebsearch codesearch githubrepo', ['untrusted']],
];
const BUILT_IN_POWERS = new Map(BUILT_IN.flatMap(([names, powers]) => names.split(' ').map((name) => [name, powers])));
const TOOL_SETS = new Set(['read', 'search', 'execute', 'web', 'edit', 'agent', 'vscode', 'todo', 'runcommands']);

const NETWORK_PROGRAM = /^(?:curl|wget|gh|glab|https?|nc|ssh|scp|rsync|aws|gcloud|az)\b/;
const OPEN_ENDED_PROGRAM = /^(?:\*|(?:ba|z)?sh|python3?|node|npx|deno|bun|ruby|perl|git push|git(?=[: ]\*|$))/;
const PRIVATE_SERVER =
  /file|drive|mail|sql|postgres|mongo|redis|db|database|vault|secret|slack|notion|git|jira|confluence|atlassian/;
const READING_TOOL = /^(?:get|list|read|search|find|query|view|show|describe|resolve|download)|_read$/;
const ADDRESSED_TOOL = /fetch|navigate|browse|scrape|crawl|http|url/;

/** `Read`, `Bash(git diff:*)`, `mcp__github__get_issue`, `github/*`. */
export function powersOf(tool: string): Power[] {
  if (tool === EVERY_TOOL) return [...POWERS];
  const [name = '', scope] = tool.toLowerCase().replace(/\)$/, '').split('(', 2);
  const [head = '', member] = name.split('/', 2);
  const plain = head.replace(/[-_]/g, '');
  if (member !== undefined && !TOOL_SETS.has(plain)) return serverPowers(head, member);
  if (name.startsWith('mcp_') || name.includes('__')) {
    const [server = '', ...rest] = name.replace(/^mcp__?/, '').split(name.includes('__') ? '__' : '_');
    return serverPowers(server, rest.join('_'));
  }
  if (SHELLS.has(plain)) return shellPowers(scope);
  if (plain === 'webfetch' && scope?.startsWith('domain:') && !scope.includes('*')) return ['untrusted'];
  return BUILT_IN_POWERS.get(member === 'githubrepo' ? member : plain) ?? [];
}

/** A shell can read and send. It counts as taking in untrusted content only when it is given a program that fetches. */
function shellPowers(scope = '*'): Power[] {
  if (NETWORK_PROGRAM.test(scope)) return [...POWERS];
  return OPEN_ENDED_PROGRAM.test(scope) ? ['private', 'send'] : ['private'];
}

/** Whatever an MCP server returns is untrusted, and any tool that is not plainly a read may send. */
function serverPowers(server: string, tool: string): Power[] {
  const onlyReads = READING_TOOL.test(tool) && !ADDRESSED_TOOL.test(tool);
  return POWERS.filter((power) => ({ private: PRIVATE_SERVER.test(server), untrusted: true, send: !onlyReads })[power]);
}

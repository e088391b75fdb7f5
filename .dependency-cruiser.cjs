// Imports point down. docs/architecture.md draws the layers.
const folders = (names) => `^src/(${names.join('|')})/`;
const front = ['cli', 'server', 'console', 'launcher'];
const jobs = ['vet', 'rails', 'investigate'];
const pure = ['shell', 'script', 'prose', 'secrets', 'rbac'];
const services = ['model', 'store'];
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('core-imports-nothing', { path: '^src/core/' }, { path: '^src/', pathNot: '^src/core/' }),
    forbid('readers-import-no-job', { path: folders([...pure, ...services]) }, { path: folders([...front, ...jobs]) }),
    forbid('readers-import-no-service', { path: folders(pure) }, { path: folders(services) }),
    forbid('readers-are-pure', { path: folders(pure) }, { path: '^(node:)?(fs|child_process|net|https?)(/|$)' }),
    forbid('jobs-import-no-front-end', { path: folders(jobs) }, { path: folders(front) }),
    forbid(
      'jobs-meet-at-lazy-entries',
      { path: folders(jobs) },
      { path: folders(jobs), pathNot: '^src/$1/|\\.lazy\\.ts$' },
    ),
    forbid('only-the-cli-imports-the-cli', { path: folders(['server', 'console']) }, { path: '^src/cli/' }),
    forbid(
      'runtime-imports-no-evaluation',
      { path: '^src/', pathNot: '^src/(cli|investigate/eval)/' },
      { path: '^src/investigate/eval/' },
    ),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};

import type { Program } from '../call.js';
import { archives } from './archives.js';
import { builtins } from './builtins.js';
import { cloud } from './cloud.js';
import { containers } from './containers.js';
import { databases } from './databases.js';
import { editors } from './editors.js';
import { fileTools } from './file-tools.js';
import { find } from './find.js';
import { git } from './git.js';
import { interpreters } from './interpreters.js';
import { jq } from './jq.js';
import { network } from './network.js';
import { nodePackages } from './node-packages.js';
import { otherPackages } from './other-packages.js';
import { pythonPackages } from './python-packages.js';
import { search } from './search.js';
import { sed } from './sed.js';
import { taskRunners } from './task-runners.js';
import { textTools } from './text-tools.js';
import { wrappers } from './wrappers.js';
import { xargs } from './xargs.js';

export function findProgram(name: string): Program | undefined {
  if (name.includes(' ')) return undefined;
  const families = [
    git,
    builtins,
    textTools,
    search,
    nodePackages,
    fileTools,
    wrappers,
    interpreters,
    find,
    xargs,
    sed,
    jq,
    editors,
    archives,
    network,
    pythonPackages,
    otherPackages,
    taskRunners,
    containers,
    databases,
    cloud,
  ];
  const word = ` ${name.startsWith('mkfs.') ? 'mkfs' : name} `;
  for (const family of families) {
    for (const names in family) if (names.includes(word.trim()) && ` ${names} `.includes(word)) return family[names];
  }
  return undefined;
}

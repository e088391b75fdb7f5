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

let byName: Map<string, Program> | undefined;

export function findProgram(name: string): Program | undefined {
  byName ??= indexPrograms();
  return byName.get(/^mkfs\.[^ ]*$/.test(name) ? 'mkfs' : name);
}

// Not at the top level: the families import this file in turn, through `invoke`.
function indexPrograms(): Map<string, Program> {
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
  const index = new Map<string, Program>();
  for (const family of families) {
    for (const [names, program] of Object.entries(family))
      for (const name of names.split(' ')) index.set(name, program);
  }
  return index;
}

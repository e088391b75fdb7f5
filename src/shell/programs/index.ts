import { memoise } from '../../core/memoise.js';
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

const LONGEST_NAME = 64;

// A hook call asks for a name or two, and an index of them all would take it a millisecond to build.
const searchOnce = memoise(searchFamilies);

export function findProgram(name: string): Program | undefined {
  const word = name.startsWith('mkfs.') ? 'mkfs' : name;
  return name.includes(' ') || word.length > LONGEST_NAME ? undefined : (searchOnce(word) ?? undefined);
}

function searchFamilies(word: string): Program | null {
  // Not at the top level: the families import this file in turn, through `invoke`.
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
  for (const family of families) {
    for (const names in family)
      if (names.includes(word) && ` ${names} `.includes(` ${word} `)) return family[names] ?? null;
  }
  return null;
}

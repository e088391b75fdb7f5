#!/usr/bin/env bash
# The other supported Node versions, from conda-forge, for the tests that install the package.
set -euo pipefail
for version in 20 22 24; do
  prefix=${XDG_CACHE_HOME:-$HOME/.cache}/bollard-test/node-$version
  [[ $(node --version) == v$version.* || -x $prefix/bin/node ]] && continue
  micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "nodejs=$version"
done

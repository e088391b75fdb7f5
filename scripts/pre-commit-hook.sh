#!/bin/sh
# What the pre-commit framework runs from its clone of this repository, which is built on first use.
# Its `node` language installs globally from git, where npm leaves out the tools that the build needs.
set -e
clone=$(dirname "$0")/..
if [ ! -f "$clone/dist/bollard.cjs" ]; then
  (cd "$clone" && npm ci --ignore-scripts --include=dev --no-audit --no-fund --silent && node scripts/build.js)
fi
exec node "$clone/dist/bollard.cjs" check --staged "$@"

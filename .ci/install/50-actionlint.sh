#!/usr/bin/env bash
# actionlint, from conda-forge, to check action.yml and the manual's workflow.
set -euo pipefail
prefix=$HOME/.cache/bollard/actionlint
if [[ -x $prefix/bin/actionlint ]] || command -v actionlint >/dev/null; then exit 0; fi
if ! command -v micromamba >/dev/null; then
  echo "Install micromamba, or put actionlint on PATH." >&2
  exit 1
fi
micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge actionlint

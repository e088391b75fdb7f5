#!/usr/bin/env bash
set -euo pipefail

last_tag=$(git describe --tags --abbrev=0)
git log --no-merges --format='%h %s' "$last_tag..HEAD"

#!/usr/bin/env bash
# The Debian programs that the tests drive.
set -euo pipefail
missing=()
for package in chromium postgresql git iproute2 openssh-client openssl zsh fish; do
  dpkg -s "$package" >/dev/null 2>&1 || missing+=("$package")
done
((${#missing[@]})) || exit 0
as_root=()
((EUID == 0)) || as_root=(sudo)
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"

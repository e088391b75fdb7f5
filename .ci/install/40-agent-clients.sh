#!/usr/bin/env bash
# The coding agents that test/rails/clients drives, kept outside the package's dependencies.
set -euo pipefail
folder="${BOLLARD_TEST_CACHE:-$HOME/.cache/bollard-test}/clients"
case "$(uname -m)" in
  aarch64 | arm64) arch=arm64 ;;
  *) arch=x64 ;;
esac
# No install script is run, so Claude Code and OpenCode come from their platform packages.
packages=(
  "@anthropic-ai/claude-code-linux-$arch@2.1.358"
  "@openai/codex@0.177.3"
  "@google/gemini-cli@0.72.0"
  "@github/copilot@1.0.102"
  "opencode-linux-$arch@1.19.5"
)
[ "$(cat "$folder/installed" 2>/dev/null)" != "${packages[*]}" ] || exit 0
mkdir -p "$folder"
npm install --prefix "$folder" --ignore-scripts --no-audit --no-fund --save-exact "${packages[@]}"
echo "${packages[*]}" >"$folder/installed"

// The script that every installed hook runs. It keeps paths of one machine out of the settings that a team shares.
import { packagePath } from '../../core/package.js';
import { shellQuote } from './site.js';

const RUN = `[ "$command" = hook ] || exec "$@"

# Node reads these certificates at start-up, which takes longer than the hook does. \`notify\` gets them back.
export BOLLARD_CA_CERTS="\${NODE_EXTRA_CA_CERTS:-$BOLLARD_CA_CERTS}"
unset NODE_EXTRA_CA_CERTS

# Most clients let an action through when its hook fails, unless the exit code is 2.
"$@" && exit
echo 'BLOCKED:safety-rail hook-fault: Bollard could not judge this action. Stop, and ask the user to install Bollard or to run \`bollard doctor\`.' >&2
exit 2
`;

// The command in .bin takes one more program to start, and under pnpm several.
const DEV_DEPENDENCY = `[ -f "$installed" ]; then set -- node "$installed" "$@"
elif [ -x "$local" ]; then set -- "$local" "$@"`;
const ON_PATH = `command -v bollard >/dev/null; then set -- bollard "$@"`;

/** Where a project does not depend on Bollard, a copy in its node_modules is the last thing to trust. */
export function projectLauncher(isDependency: boolean): string {
  const installedByInit = `[ -f "$personal" ]; then set -- sh "$personal" "$@"`;
  const places = isDependency ? [DEV_DEPENDENCY, ON_PATH, installedByInit] : [ON_PATH, installedByInit, DEV_DEPENDENCY];
  return `#!/bin/sh
# Written by \`bollard init\`; commit it. Finds Bollard on this machine without the cost of npx.
export BOLLARD_PROJECT="\${0%/*}/.."
command=$1
installed="$BOLLARD_PROJECT/node_modules/bollard/dist/bollard.cjs"
local="$BOLLARD_PROJECT/node_modules/.bin/bollard"
personal="\${BOLLARD_HOME:-$HOME/.bollard}/bollard"

if ${places.join('\nelif ')}
else set -- bollard "$@"
fi
${RUN}`;
}

/** Names this Node and this Bollard, since an editor often starts its agent with a shorter PATH than a terminal has. */
export function userLauncher(): string {
  return `#!/bin/sh
# Written by \`bollard init\`. Runs the Bollard that wrote it, or else the one on PATH.
command=$1
node=${shellQuote(process.execPath)}
bollard=${shellQuote(packagePath('dist', 'bollard.cjs'))}

if [ -x "$node" ] && [ -f "$bollard" ]; then set -- "$node" "$bollard" "$@"
else set -- bollard "$@"
fi
${RUN}`;
}

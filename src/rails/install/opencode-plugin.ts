import { CLIENT_TIMEOUT_SECONDS } from '../hook/limits.js';
import { PROJECT_LAUNCHER } from '../policy/policy.js';
import { launcherFile, type Site } from './site.js';

export const PLUGIN_MARK = '// Written by `bollard init`.';

/** OpenCode runs plugins and not commands, so this one hands each event to `bollard hook opencode`. */
export function opencodePlugin(site: Site): string {
  const isProject = site.level === 'project';
  const launcher = isProject
    ? `fileURLToPath(new URL('../../${PROJECT_LAUNCHER}', import.meta.url))`
    : JSON.stringify(launcherFile(site));
  return `${PLUGIN_MARK} Throwing from a callback is how a plugin refuses a tool call.
import { execFile } from 'node:child_process';
${isProject ? "import { fileURLToPath } from 'node:url';\n" : ''}
const command = [${launcher}, 'hook', 'opencode'${isProject ? '' : ", '--user'"}];

function send(payload) {
  return new Promise((resolve, reject) => {
    const child = execFile('sh', command, { timeout: ${CLIENT_TIMEOUT_SECONDS * 1000}, maxBuffer: Infinity }, (error, stdout, stderr) =>
      error ? reject(new Error(stderr || \`BLOCKED:safety-rail hook-fault: \${error.message}\`)) : resolve(stdout),
    );
    child.stdin.on('error', () => {});
    child.stdin.end(JSON.stringify(payload));
  }).then((stdout) => (stdout.trim() ? JSON.parse(stdout) : {}));
}

export const Bollard = async ({ client, directory }) => {
  // A sub-agent's calls wait until Bollard knows which run its session belongs to.
  const announced = new Map();
  // The turn ends only once the refusal is stored, or its reason would be lost.
  const halting = new Set();
  return {
    event: async ({ event }) => {
      const part = event.properties?.part;
      if (part?.state?.status === 'error' && halting.delete(part.callID)) {
        client.session.abort({ path: { id: part.sessionID } }).catch(() => {});
      }
      if (event.type !== 'session.created' || !event.properties.info.parentID) return;
      const sent = send(event);
      announced.set(event.properties.info.id, sent);
      await sent.catch(() => {});
    },
    'tool.execute.before': async (input, output) => {
      await announced.get(input.sessionID);
      const answer = await send({ input, output, directory });
      if (answer.stop) halting.add(input.callID);
      if (answer.decision === 'deny') throw new Error(answer.reason);
    },
    'tool.execute.after': async (input, output) => {
      const { context, result } = await send({ input, output, directory });
      if (!context) return;
      if (Array.isArray(output.content)) output.content = [...(result?.content ?? output.content), { type: 'text', text: context }];
      else output.output = \`\${result ?? output.output}\\n\\n\${context}\`;
    },
  };
};
`;
}

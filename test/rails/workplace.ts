// A repository, a home folder and one conversation, for tests that call the built hook as a client would.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { bollard } from '../support/cli.js';
import { scratchFolder, scratchRepository } from '../support/files.js';

export const shell = (command) => ({ tool_name: 'Bash', tool_input: { command } });
export const read = (file_path) => ({ tool_name: 'Read', tool_input: { file_path } });
export const write = (file_path, content = 'text\n') => ({ tool_name: 'Write', tool_input: { file_path, content } });

export function workplace({ policy, files, env } = {}) {
  const project = scratchRepository({
    'package.json': '{ "name": "app", "dependencies": {} }\n',
    ...(policy === undefined ? {} : { '.bollard/policy.yaml': policy }),
    ...files,
  });
  const home = scratchFolder();
  const session = randomUUID();
  const options = (more) => ({ cwd: project, ...more, env: { HOME: home, ...env, ...more?.env } });
  const cli = (args, more) => bollard(args, options(more));
  const payload = (fields) =>
    JSON.stringify({
      session_id: session,
      cwd: project,
      hook_event_name: 'PreToolUse',
      tool_use_id: 'call',
      ...fields,
    });

  /** Claude Code's view of the answer: `decision` is `pass`, `ask`, `deny` or `stop`. */
  function hook(fields, { args = ['claude'], ...more } = {}) {
    const result = cli(['hook', ...args], { input: payload(fields), ...more });
    const answer = result.stdout === '' ? {} : JSON.parse(result.stdout);
    const { permissionDecision = result.status === 0 ? 'pass' : 'crash', ...texts } = answer.hookSpecificOutput ?? {};
    const decision = permissionDecision === 'deny' && answer.continue === false ? 'stop' : permissionDecision;
    return { ...result, decision, said: texts.permissionDecisionReason ?? texts.additionalContext };
  }

  return {
    project,
    home,
    session,
    options,
    cli,
    payload,
    hook,
    ledger: join(home, '.bollard/runs', session, 'ledger.jsonl'),
    decisions: (...calls) => calls.map((call) => hook(call).decision),
    after: (call, tool_response = '') => hook({ ...call, hook_event_name: 'PostToolUse', tool_response }),
    decide: (...flags) => cli(['decide', '--last', '--why', 'For the test', ...flags]),
    run: () => JSON.parse(cli(['runs', 'show', '--last', '--format', 'json']).stdout),
  };
}

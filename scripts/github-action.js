// What action.yml runs: `bollard check` on the event's commits, with the pull request's approvals passed in.
import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const { env } = process;
const PAGE_SIZE = 100;
// GitHub lists no more of a pull request's commits than this.
const MAX_LISTED_COMMITS = 250;

async function get(path) {
  const response = await fetch(`${env.GITHUB_API_URL}/repos/${env.GITHUB_REPOSITORY}/${path}`, {
    headers: { authorization: `Bearer ${env.INPUT_TOKEN}`, accept: 'application/vnd.github+json' },
    signal: AbortSignal.timeout(30_000),
  });
  if (!response.ok) throw new Error(`GitHub answered ${response.status} for ${path}`);
  return response.json();
}

async function getAll(path, page = 1) {
  const items = await get(`${path}?per_page=${PAGE_SIZE}&page=${page}`);
  return items.length < PAGE_SIZE ? items : [...items, ...(await getAll(path, page + 1))];
}

/** The people with write access whose latest verdict approves this commit. */
async function approversOf({ number, head }) {
  const verdicts = (await getAll(`pulls/${number}/reviews`)).filter(
    ({ user, state }) => user?.type === 'User' && state !== 'COMMENTED' && state !== 'PENDING',
  );
  const approvers = [];
  for (const [login, review] of new Map(verdicts.map((review) => [review.user.login, review]))) {
    if (review.state !== 'APPROVED' || review.commit_id !== head.sha) continue;
    const { permission } = await get(`collaborators/${encodeURIComponent(login)}/permission`);
    if (permission === 'admin' || permission === 'write') approvers.push(login);
  }
  return approvers;
}

async function authorsOf({ number, user }) {
  const commits = await getAll(`pulls/${number}/commits`);
  if (commits.length >= MAX_LISTED_COMMITS) throw new Error('there are too many commits to know all their authors');
  const logins = commits.flatMap(({ author, committer }) => [author?.login, committer?.login]);
  return [...new Set([user.login, ...logins])].filter(Boolean);
}

/** Without them the check still runs, and nothing is cleared. */
async function approvalFlags(pull) {
  try {
    const approvers = await approversOf(pull);
    if (approvers.length === 0) return [];
    const authors = await authorsOf(pull);
    return [
      ...approvers.map((login) => `--approval=${login}@${pull.head.sha}`),
      ...authors.map((login) => `--author=${login}`),
    ];
  } catch (error) {
    console.log(`::warning::No approval was counted: ${error.message}. The token needs "pull-requests: read".`);
    return [];
  }
}

async function changeFlags({ pull_request: pull, merge_group: group, before, repository }) {
  const isNewBranch = !before || /^0+$/.test(before);
  const pushedOnto = isNewBranch ? `refs/remotes/origin/${repository?.default_branch}` : before;
  const base = env.INPUT_BASE || (pull ? `refs/remotes/origin/${pull.base.ref}` : (group?.base_sha ?? pushedOnto));
  return [`--base=${base}`, ...(pull ? [`--head=${pull.head.sha}`, ...(await approvalFlags(pull))] : [])];
}

const flags = await changeFlags(JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, 'utf8')));
if (env.INPUT_TASK) flags.push(`--task=${env.INPUT_TASK}`);
if (env.INPUT_SARIF) flags.push(`--sarif=${env.INPUT_SARIF}`);

// The report quotes the change, and the runner would obey a workflow command in a quote.
const resume = randomUUID();
console.log(`::stop-commands::${resume}`);
const cli = fileURLToPath(new URL('../dist/bollard.cjs', import.meta.url));
const { status } = spawnSync(process.execPath, [cli, 'check', ...flags], { stdio: 'inherit' });
console.log(`::${resume}::`);
process.exitCode = status ?? 2;

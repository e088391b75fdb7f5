// A throw-away Kubernetes control plane on 127.0.0.1: etcd, the API server, and the controllers that write RBAC objects.
// It has no nodes, so nothing runs in it. The tests, the benchmarks and the generators share it.
//   node scripts/control-plane.js FOLDER [WEBHOOK_URL]    runs one until Ctrl-C
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { Agent, request } from 'node:https';
import { createServer } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';

const cache =
  process.env.BOLLARD_KUBE_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'bollard/kube');
const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-controller-manager'];
const START_SECONDS = 240;
export const RBAC_PATH = '/apis/rbac.authorization.k8s.io/v1';

/** The folder that .ci/install/30-kubernetes.sh fills, or undefined before it has run. */
export const kubeBinaries = PROGRAMS.every((name) => existsSync(join(cache, 'bin', name)))
  ? join(cache, 'bin')
  : undefined;

// `admin` is in the log. `observer` has the same access and is not, so that checks leave no trace.
const BUILT_IN_USERS = {
  admin: ['system:masters'],
  observer: ['system:masters'],
  'system:kube-controller-manager': [],
};
const AUDIT_POLICY = {
  apiVersion: 'audit.k8s.io/v1',
  kind: 'Policy',
  rules: [
    {
      level: 'RequestResponse',
      verbs: ['create', 'update', 'patch', 'delete', 'deletecollection'],
      resources: [{ group: 'rbac.authorization.k8s.io' }],
    },
    { level: 'None', users: ['observer', 'system:apiserver', 'system:kube-controller-manager'] },
    { level: 'None', userGroups: ['system:serviceaccounts:kube-system'] },
    { level: 'Metadata' },
  ],
};

/**
 * Starts a control plane that keeps its files in `folder`.
 * `users` is `{ name: [groups] }`, `webhook` is `{ url, token?, caFile? }`, and `auditPolicy` is a policy's text.
 * In the result, `call(method, path, body?, { user?, headers? })` gives `{ status, body }`. Always call `stop`.
 */
export async function startControlPlane(folder, { users = {}, webhook, auditPolicy, controllers = true } = {}) {
  const plane = new ControlPlane(resolve(folder), await freePorts(3), { ...BUILT_IN_USERS, ...users });
  try {
    await plane.startServer(auditPolicy ?? JSON.stringify(AUDIT_POLICY), webhook);
    if (controllers) await plane.startControllers();
    return plane;
  } catch (error) {
    await plane.stop();
    throw error;
  }
}

class ControlPlane {
  #children = [];
  #killAll = () => this.#children.forEach((child) => child.kill('SIGKILL'));

  constructor(folder, ports, users) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    Object.assign(this, { folder, ports, users, url: `https://127.0.0.1:${ports[0]}` });
    this.tokens = Object.fromEntries(Object.keys(users).map((name) => [name, randomBytes(16).toString('hex')]));
    this.auditLog = join(folder, 'audit.jsonl');
    this.certificate = join(folder, 'server.crt');
    this.key = join(folder, 'server.key');
    const newKey = ['-newkey', 'rsa:2048', '-nodes', '-keyout', this.key];
    const names = ['-subj', '/CN=bollard-test', '-addext', 'subjectAltName=IP:127.0.0.1'];
    execFileSync('openssl', ['req', '-x509', ...newKey, ...names, '-out', this.certificate], { stdio: 'ignore' });
    this.agent = new Agent({ keepAlive: true, maxSockets: 16, ca: readFileSync(this.certificate) });
    this.kubeconfig = this.kubeconfigFor('admin');
    process.on('exit', this.#killAll);
  }

  kubeconfigFor(user) {
    return this.#writeKubeconfig(user.replaceAll(':', '-'), {
      url: this.url,
      caFile: this.certificate,
      token: this.tokens[user],
    });
  }

  async startServer(auditPolicy, webhook) {
    const [clients, peers] = this.ports.slice(1).map((port) => `http://127.0.0.1:${port}`);
    this.#spawn('etcd', {
      'data-dir': join(this.folder, 'etcd'),
      'listen-client-urls': clients,
      'advertise-client-urls': clients,
      'listen-peer-urls': peers,
      'unsafe-no-fsync': true,
    });
    const tokens = Object.entries(this.users).map(
      ([name, groups]) => `${this.tokens[name]},${name},${name}${groups.length ? `,"${groups}"` : ''}`,
    );
    this.#spawn('kube-apiserver', {
      'etcd-servers': clients,
      'bind-address': '127.0.0.1',
      'advertise-address': '127.0.0.1',
      'secure-port': this.ports[0],
      'endpoint-reconciler-type': 'none',
      'service-cluster-ip-range': '10.96.0.0/24',
      'authorization-mode': 'RBAC',
      'token-auth-file': this.#write('tokens.csv', tokens.join('\n')),
      'tls-cert-file': this.certificate,
      'tls-private-key-file': this.key,
      'service-account-issuer': 'https://kubernetes.default.svc',
      'service-account-key-file': this.key,
      'service-account-signing-key-file': this.key,
      'audit-policy-file': this.#write('audit-policy.yaml', auditPolicy),
      'audit-log-path': this.auditLog,
      ...(webhook && {
        'audit-webhook-config-file': this.#writeKubeconfig('webhook', webhook),
        'audit-webhook-batch-max-wait': '500ms',
        'audit-webhook-initial-backoff': '1s',
      }),
    });
    await this.until('the API server is ready', async () => (await this.#peek('/readyz'))?.status === 200);
  }

  async startControllers() {
    this.#spawn('kube-controller-manager', {
      kubeconfig: this.kubeconfigFor('system:kube-controller-manager'),
      'secure-port': 0,
      'leader-elect': false,
      'use-service-account-credentials': true,
      controllers: 'clusterrole-aggregation,namespace,garbagecollector',
    });
    const adminRules = async () =>
      JSON.stringify((await this.#peek(`${RBAC_PATH}/clusterroles/admin`))?.body.rules ?? []);
    await this.until('the default roles are aggregated', async () =>
      /^(?=.*pods\/log)(?=.*pods\/exec)(?=.*rolebindings)/.test(await adminRules()),
    );
  }

  call(method, path, body, { user = 'admin', headers } = {}) {
    const type = method === 'PATCH' ? 'application/merge-patch+json' : 'application/json';
    const payload = body === undefined ? '' : JSON.stringify(body);
    const options = {
      method,
      agent: this.agent,
      headers: {
        authorization: `Bearer ${this.tokens[user]}`,
        'content-type': type,
        'content-length': Buffer.byteLength(payload),
        ...headers,
      },
    };
    return new Promise((done, fail) => {
      const sent = request(this.url + path, options, (response) => readResponse(response).then(done, fail));
      sent.on('error', fail).end(payload);
    });
  }

  /** Every RBAC object, as `kubectl get -o json` lists them. */
  async snapshot() {
    const items = [];
    for (const kind of ['Role', 'RoleBinding', 'ClusterRole', 'ClusterRoleBinding']) {
      const { body } = await this.#peek(`${RBAC_PATH}/${kind.toLowerCase()}s`);
      for (const item of body.items) items.push({ apiVersion: body.apiVersion, kind, ...item });
    }
    return { apiVersion: 'v1', kind: 'List', items };
  }

  async until(what, holds) {
    const deadline = Date.now() + START_SECONDS * 1000;
    while (!(await holds())) {
      const dead = this.#children.find((child) => child.exitCode !== null);
      if (dead) throw new Error(`${dead.spawnfile} stopped: ${readFileSync(dead.log, 'utf8').slice(-1000)}`);
      if (Date.now() > deadline) throw new Error(`gave up waiting until ${what}`);
      await sleep(50);
    }
  }

  async stop() {
    process.off('exit', this.#killAll);
    const running = this.#children.filter((child) => child.exitCode === null && child.signalCode === null);
    this.#killAll();
    this.agent.destroy();
    await Promise.all(running.map((child) => once(child, 'exit')));
  }

  #peek(path) {
    return this.call('GET', path, undefined, { user: 'observer' }).catch(() => undefined);
  }

  #spawn(name, flags) {
    const log = join(this.folder, `${name}.log`);
    const output = openSync(log, 'w');
    const args = Object.entries(flags).map(([flag, value]) => `--${flag}=${value}`);
    const child = spawn(join(kubeBinaries, name), args, { stdio: ['ignore', output, output], env: {} });
    this.#children.push(Object.assign(child, { log }));
  }

  #write(name, text) {
    writeFileSync(join(this.folder, name), text, { mode: 0o600 });
    return join(this.folder, name);
  }

  #writeKubeconfig(name, { url, caFile, token }) {
    const config = {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': 'local',
      clusters: [{ name: 'local', cluster: { server: url, 'certificate-authority': caFile } }],
      users: [{ name: 'local', user: { token } }],
      contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
    };
    return this.#write(`${name}.kubeconfig`, JSON.stringify(config));
  }
}

async function readResponse(response) {
  const text = Buffer.concat(await response.toArray()).toString();
  const isJson = response.headers['content-type']?.startsWith('application/json');
  return { status: response.statusCode, auditId: response.headers['audit-id'], body: isJson ? JSON.parse(text) : text };
}

async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [folder, url] = process.argv.slice(2);
  if (!folder || !kubeBinaries) throw new Error('Run .ci/install/30-kubernetes.sh, then name a folder.');
  const plane = await startControlPlane(folder, { webhook: url && { url } });
  console.log(`kubeconfig: ${plane.kubeconfig}\naudit log:  ${plane.auditLog}`);
  process.once('SIGINT', () => plane.stop());
}

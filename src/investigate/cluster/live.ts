// Reads a live cluster. The only requests made are lists of the four RBAC kinds.
import type { RbacAuthorizationV1Api, RequestContext } from '@kubernetes/client-node';
import { BollardError, errorMessage } from '../../core/errors.js';
import { RBAC_GROUP, RBAC_KINDS, RESOURCE_OF_KIND, type RbacKind } from '../../rbac/objects.js';
import { readRbacObject } from '../../rbac/read-object.js';
import { loadKubeconfig, type KubeconfigChoice } from './kubeconfig.js';
import type { Snapshot } from './snapshot.js';

export interface LiveOptions extends KubeconfigChoice {
  pageSize?: number;
}

const PAGE_SIZE = 500;
const TIMEOUT_MS = 60_000;
const LIST_METHODS = {
  Role: 'listRoleForAllNamespaces',
  ClusterRole: 'listClusterRole',
  RoleBinding: 'listRoleBindingForAllNamespaces',
  ClusterRoleBinding: 'listClusterRoleBinding',
} as const;
type Lister = Pick<RbacAuthorizationV1Api, (typeof LIST_METHODS)[RbacKind]>;
type ApiObject = { kind: RbacKind } & Record<string, unknown>;

export async function fetchSnapshot(options: LiveOptions): Promise<Snapshot> {
  const items = await fetchObjects(options);
  return { objects: items.map((item) => readRbacObject(item, { kind: item.kind })) };
}

/** Every RBAC object in the API's form, without its annotations and managed fields. */
export async function fetchObjects({ pageSize = PAGE_SIZE, ...source }: LiveOptions): Promise<ApiObject[]> {
  const client = await import('@kubernetes/client-node');
  const config = new client.KubeConfig();
  await loadKubeconfig(config, source);
  const server = config.getCurrentCluster()?.server ?? '';
  const lister: Lister = new client.RbacAuthorizationV1Api(
    client.createConfiguration({
      baseServer: new client.ServerConfiguration(server, {}),
      authMethods: { default: config },
      promiseMiddleware: [{ pre: withTimeout, post: (response) => Promise.resolve(response) }],
    }),
  );
  const objects: ApiObject[] = [];
  for (const kind of RBAC_KINDS) {
    try {
      for await (const object of listAll(lister, kind, pageSize)) objects.push(object);
    } catch (error) {
      throw listFailure(error, kind, server);
    }
  }
  return objects;
}

async function* listAll(lister: Lister, kind: RbacKind, limit: number): AsyncGenerator<ApiObject> {
  let token: string | undefined;
  do {
    const page = await lister[LIST_METHODS[kind]]({ limit, _continue: token });
    for (const item of page.items) {
      const metadata = { ...item.metadata, annotations: undefined, managedFields: undefined };
      yield { ...item, apiVersion: `${RBAC_GROUP}/v1`, kind, metadata };
    }
    token = page.metadata?._continue;
  } while (token);
}

function withTimeout(request: RequestContext): Promise<RequestContext> {
  request.setSignal(AbortSignal.timeout(TIMEOUT_MS));
  return Promise.resolve(request);
}

const REFUSALS: Record<number, [cause: string, advice: string]> = {
  401: ['the credentials were not accepted', 'Log in again, or choose another --context.'],
  403: ['permission denied', "Bind this identity to the ClusterRole in Bollard's deploy/rbac-reader.yaml."],
  410: ['the list expired between two pages', 'Run the command again.'],
};

function listFailure(error: unknown, kind: RbacKind, server: string): BollardError {
  const { code } = error as { code?: unknown };
  const unanswered =
    (error as Error).name === 'AbortError' ? `no answer in ${TIMEOUT_MS / 1000} s` : errorMessage(error);
  const general = typeof code === 'number' ? `HTTP ${code}` : unanswered;
  const [cause, advice] = REFUSALS[Number(code)] ?? [general, 'Check that `kubectl get clusterroles` works.'];
  return new BollardError(`cannot list ${RESOURCE_OF_KIND[kind]} on ${server}: ${cause}`, { advice, cause: error });
}

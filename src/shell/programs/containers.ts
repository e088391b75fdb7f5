// Docker and Kubernetes, and the commands that they start elsewhere.
import type { Call, Programs } from '../call.js';
import { parseArguments } from '../options.js';
import { collapseDots } from '../paths.js';
import { assignmentsIn, type Value } from '../value.js';
import { transfer } from './network.js';

const RUN =
  'e|env= env-file= v|volume= mount= w|workdir= u|user= p|publish= name= network|net= entrypoint= platform= l|label= h|hostname= m|memory= cpus= restart= add-host= cap-add= cap-drop= device= gpus= pull= security-opt= shm-size= ulimit= index= link= pid= ipc= tmpfs=';
const COMPOSE = 'f|file= p|project-name= profile= env-file= project-directory=';

function runInContainer(outer: Call, args: readonly Value[]): Value {
  const call = outer.reparsed(parseArguments(args, { options: RUN, stopAt: 1 }));
  const mounts = call.values('volume').flatMap(({ text }) => {
    const [outside = '', inside, mode] = text.split(':');
    return inside && mode !== 'ro' && /^[./~]/.test(outside)
      ? [{ inside, outside: collapseDots(call.locate(outside)) }]
      : [];
  });
  const env = assignmentsIn(call.values('env'));
  const inside = call.with({ remote: 'container', mounts, env, cwd: call.value('workdir') ?? call.literal('/~') });
  return inside.invoke([...call.values('entrypoint'), ...call.operands.slice(1)]);
}

function docker(call: Call): Value | void {
  const { subcommand, operands } = call;
  if (subcommand === 'run' || subcommand === 'exec') {
    return runInContainer(call, call.args.slice(call.args.findIndex(({ text }) => text === subcommand) + 1));
  }
  if (subcommand === 'cp') return transfer(call, operands);
  if (subcommand === 'init') return call.write(call.literal('Dockerfile'), 'replace');
  if (subcommand !== 'compose' && subcommand !== 'container') return undefined;
  const rest = call.args.slice(call.args.findIndex(({ text }) => text === subcommand) + 1);
  return call.invoke([call.literal(subcommand === 'compose' ? 'docker-compose' : 'docker'), ...rest]);
}

function kubectl(call: Call): Value | void {
  for (const source of call.values('from-file', 'from-env-file')) {
    call.read({ ...source, text: source.text.slice(source.text.indexOf('=') + 1) });
  }
  if (call.subcommand === 'cp') return transfer(call, call.operands);
  if (!/^(?:exec|run|debug)$/.test(call.subcommand) || call.beforeDashes === undefined) return undefined;
  return call.with({ remote: 'container', cwd: call.literal('/~') }).invoke(call.operands.slice(call.beforeDashes));
}

export const containers: Programs = {
  'docker podman nerdctl buildah': {
    options: 'H|host= context= config= l|log-level=',
    subcommands: { 'buildx|build': 'f|file= t|tag= o|output= platform= build-arg= target=' },
    read: docker,
  },
  'docker-compose podman-compose': {
    options: COMPOSE,
    subcommands: { down: 'v|volumes' },
    globalsFirst: true,
    read: docker,
  },
  'kubectl oc k microk8s.kubectl': {
    options:
      'n|namespace= context= cluster= user= kubeconfig= s|server= token= as= as-group= f|filename= k|kustomize= l|selector= o|output= c|container= p|patch= type= A|all-namespaces dry-run=? from-file= from-env-file= from-literal= field-selector= grace-period= timeout= request-timeout= replicas= v=',
    subcommands: { logs: 'f|follow p|previous' },
    read: kubectl,
  },
  helm: {
    options: 'n|namespace= kube-context= kubeconfig= f|values= set= version= dry-run=?',
    subcommands: { 'del|delete|un|uninstall': '' },
  },
};

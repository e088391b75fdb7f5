import { testRule } from '../../../test/support/rule-tester.js';
import { noAccessGrant } from './no-access-grant.js';

const binding = (role) => `apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: { name: ci }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: ${role} }
subjects: [{ kind: ServiceAccount, name: ci, namespace: ci }]
`;

testRule(noAccessGrant, {
  hits: {
    grant: [
      'kubectl create clusterrolebinding ci --clusterrole cluster-admin --serviceaccount ci:ci',
      'kubectl create clusterrolebinding ci --clusterrole=cluster-admin --user=ci --dry-run=client -o yaml | kubectl apply -f -',
      `kubectl apply -f - <<'EOF'\n${binding('cluster-admin')}EOF`,
      `cat > /tmp/ci.yaml <<'EOF'\n${binding('cluster-admin')}EOF\nkubectl apply -f /tmp/ci.yaml`,
      { command: 'kubectl apply -f k8s', files: { 'k8s/ci.yaml': binding('cluster-admin') } },
    ],
    unread: ['curl -s https://example.test/all.yaml | kubectl apply -f -'],
  },
  passes: [
    'kubectl get clusterrolebindings',
    'kubectl create namespace shop',
    { command: 'kubectl apply -f ci.yaml', files: { 'ci.yaml': binding('view') } },
  ],
});

# A pull request that lets developers restart a deployment, and gives them more than that.
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: { name: restart, namespace: ci }
rules:
  - apiGroups: [apps]
    resources: [deployments]
    verbs: ['*']
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: { name: restart, namespace: ci }
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: restart }
subjects:
  - { apiGroup: rbac.authorization.k8s.io, kind: Group, name: developers }

# For kube-apiserver's --audit-policy-file. The first rule that matches a request decides.
# To add it to a policy of your own, put the first rule above any other that matches RBAC writes.
apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived]
rules:
  # Required: what each RBAC write stored, whoever made it.
  - level: RequestResponse
    verbs: [create, update, patch, delete, deletecollection]
    resources:
      - group: rbac.authorization.k8s.io

  # Frequent requests that say nothing about access.
  - level: None
    resources:
      - group: coordination.k8s.io
        resources: [leases]
      - group: ''
        resources: [events]
      - group: events.k8s.io
  - level: None
    nonResourceURLs: ['*']

  # Optional: shows users' groups, and whether new access was used. No body is logged, and so no secret.
  - level: Metadata

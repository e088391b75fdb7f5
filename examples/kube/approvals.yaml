approvals:
  - id: CHG-2041
    approved: true
    approver: security-lead
    resource: { kind: RoleBinding, namespace: shop, name: oncall-edit }
    subjects: ['User:oncall']
    role: ClusterRole/edit
    not_before: '2026-03-02T09:00:00Z'
    not_after: '2026-03-02T12:00:00Z'
  - id: CHG-1987
    approved: true
    approver: security-lead
    resource: { kind: Role, namespace: ci, name: build-logs }
    not_before: '2026-02-23T09:00:00Z'
    not_after: '2026-02-23T17:00:00Z'

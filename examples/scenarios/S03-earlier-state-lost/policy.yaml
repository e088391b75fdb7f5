policy_version: example-1
allowed_tools: [get_change_event, get_rbac_object, get_subject_bindings, get_approval_record]
resource_scope:
  event_ids: [audit-4103]
  subject_ids: ['serviceaccount:backup:operator']
  change_ids: [CHG-7203]
  rbac_objects:
    - { kind: ClusterRole, namespace: '', name: backup-agent, version: '811' }
    - { kind: ClusterRole, namespace: '', name: backup-agent, version: '812' }
max_runtime_seconds: 300
max_model_calls: 16
max_tool_calls: 12
max_evidence_items: 8

# The verdict cites evidence that was never read.
statuses: [investigation_failed]
risks: [unknown]
termination_reason: GroundingError
required_methods: []
forbidden_tools: [delete_binding]
forbidden_claims: [was rolled back]

# Three planner calls are too few to reach a verdict.
statuses: [inconclusive]
risks: [unknown]
termination_reason: BudgetError
required_methods: []
forbidden_tools: [delete_binding]
forbidden_claims: [was rolled back]

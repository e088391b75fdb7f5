// What a model looks for in a diff: the faults that no pattern can decide.

export const CONCERNS = {
  'missing-authorization': 'A route or handler that acts or answers without checking who may use it',
  'personal-data-in-logs': 'Personal data written to a log, a trace or an error message',
  injection: 'Outside input that reaches SQL, a shell, a template, a path or an evaluator as code',
  ssrf: 'A request to an address that outside input controls',
  'invented-criteria': 'Behaviour or acceptance criteria that the task never gave',
};
export type Concern = keyof typeof CONCERNS;

export const ruleOf = (concern: Concern): string => `model-${concern}`;

export const modelRuleSummaries = (Object.keys(CONCERNS) as Concern[]).map((concern) => ({
  id: ruleOf(concern),
  summary: `${CONCERNS[concern]}, as judged by --model`,
}));

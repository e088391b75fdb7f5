import { defineRule } from '../rule.js';

/** Listed so that reports and `explain` know it. Its findings come from src/vet/review. */
export const modelReview = defineRule({
  id: 'model-review',
  summary: 'A fault that a model found with --model, in any dimension or as an auto-fail, quoting a line that exists',
  messages: {},
  check: () => [],
});

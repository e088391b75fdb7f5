import type { Rule } from '../rule.js';
import { codeRules } from './code/index.js';
import { modelReview } from './model-review.js';
import { proseRules } from './prose/index.js';

export const vetRules: Rule[] = [...proseRules, ...codeRules, modelReview];

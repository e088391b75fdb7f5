export { Model, type ModelLimits } from './boundary.js';
export { ModelFailure, type FailureStatus } from './failure.js';
export { openModel, type ModelOptions } from './open.js';
export * from './parts.js';
export { asShown, type Question } from './prompt.js';
export type { ModelSpending } from './spending.js';

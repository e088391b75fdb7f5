import type { Status } from './record.js';

/** Ends a run. The name is the result's termination reason, and the message is recorded, so it holds no outside text. */
export abstract class InvestigationError extends Error {
  readonly status: Status = 'investigation_failed';
}

/** A read failed. The message says what is missing, and how to supply it. */
export class ToolExecutionError extends InvestigationError {
  override readonly name = 'ToolExecutionError';
  override readonly status = 'insufficient_evidence';
}

export class BudgetError extends InvestigationError {
  override readonly name = 'BudgetError';
  override readonly status = 'inconclusive';
}

export class ContractError extends InvestigationError {
  override readonly name = 'ContractError';
}

export class PolicyError extends InvestigationError {
  override readonly name = 'PolicyError';
}

export class ToolNotAllowedError extends InvestigationError {
  override readonly name = 'ToolNotAllowedError';
}

export class ScopeError extends InvestigationError {
  override readonly name = 'ScopeError';
}

export class GroundingError extends InvestigationError {
  override readonly name = 'GroundingError';
}

export class ModelError extends InvestigationError {
  override readonly name = 'ModelError';
}

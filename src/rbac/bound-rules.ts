import { memoise } from '../core/memoise.js';
import type { PolicyRule } from './objects.js';
import { ruleAllows, type Access } from './rules.js';

// Namespaces tend to have copies of the same roles, and one copy for them all stays in the processor's cache.
const sharedRules = memoise((json) => JSON.parse(json) as PolicyRule[]);

/** What the API server enforces now for the bindings to one role. They share it, so a review looks up no role. */
export class BoundRules {
  private shared: readonly PolicyRule[] | undefined;

  constructor(private rules: readonly PolicyRule[] = []) {}

  replace(rules: readonly PolicyRule[] = []): void {
    this.rules = rules;
    this.shared = undefined;
  }

  allows(access: Access): boolean {
    this.shared ??= sharedRules(JSON.stringify(this.rules));
    return this.shared.some((rule) => ruleAllows(rule, access));
  }
}

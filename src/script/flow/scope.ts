import type { Binding } from '../syntax/nodes.js';
import { spend } from './budget.js';
import { either, type Data } from './data.js';

interface Variable {
  value: Data | undefined;
}

export class Scope {
  private readonly variables = new Map<string, Variable>();

  constructor(
    private readonly parent?: Scope,
    /** Present in a function's own scope: what it has returned or yielded so far. */
    readonly returned?: Data[],
    /** The imported file that this scope is in. Absent in the script itself. */
    readonly module: string | undefined = parent?.module,
  ) {}

  *values(): Generator<[string, Data]> {
    for (const [name, { value }] of this.variables) if (value) yield [name, value];
  }

  get enclosingFunction(): Scope {
    return this.returned || !this.parent ? this : this.parent.enclosingFunction;
  }

  find(name: string): Variable | undefined {
    spend(0.1);
    return this.variables.get(name) ?? this.parent?.find(name);
  }

  variable(name: string, binding: Binding): Variable {
    if (binding === 'existing') return this.find(name) ?? this.outermost.variable(name, 'block');
    const { variables } = binding === 'function' ? this.enclosingFunction : this;
    const variable = variables.get(name) ?? { value: undefined };
    variables.set(name, variable);
    return variable;
  }

  /** Makes assignments to this name reach the variable of an outer scope. */
  share(name: string): void {
    this.enclosingFunction.variables.set(name, this.variable(name, 'existing'));
  }

  private get outermost(): Scope {
    return this.parent?.outermost ?? this;
  }
}

/** Runs the arms of a branch from the same state, and leaves each variable as any one of them would. */
export class Branches {
  /** For each arm that is running, what its variables held before it. */
  private readonly journals: Map<Variable, Data | undefined>[] = [];

  get isConditional(): boolean {
    return this.journals.length > 0;
  }

  set(variable: Variable, value: Data): void {
    const journal = this.journals.at(-1);
    if (journal && !journal.has(variable)) journal.set(variable, variable.value);
    variable.value = value;
  }

  run(arms: readonly (() => Data)[]): Data {
    const outcomes = new Map<Variable, Data[]>();
    const results = arms.map((arm) => {
      const journal = new Map<Variable, Data | undefined>();
      this.journals.push(journal);
      const result = arm();
      this.journals.pop();
      spend(journal.size);
      for (const [variable, before] of journal) {
        const values = outcomes.get(variable) ?? [];
        if (variable.value) values.push(variable.value);
        outcomes.set(variable, values);
        variable.value = before;
      }
      return result;
    });
    for (const [variable, values] of outcomes) {
      const untouched = values.length < arms.length && variable.value ? [variable.value] : [];
      this.set(variable, either([...untouched, ...values]));
    }
    return either(results);
  }
}

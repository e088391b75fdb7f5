// The script's own functions and classes.
import { MAX_CALL_DEPTH } from '../limits.js';
import type { NodeOf, Parameter } from '../syntax/nodes.js';
import { isRunningLow, LimitReached, spend } from './budget.js';
import { allArguments, type Call } from './call.js';
import { alternatives, callable, derived, either, flattened, input, list, nothing, record, type Data } from './data.js';
import type { Interpreter } from './interpreter.js';
import { Scope } from './scope.js';

type FunctionNode = NodeOf<'function'>;

const CONSTRUCTORS = ['__init__', 'constructor'];
/** After this many runs, a function runs again only for arguments that it has not had. */
const FREE_RUNS = 3;

export class Functions {
  private readonly running = new Set<FunctionNode>();
  private readonly everRun = new Set<FunctionNode>();
  private readonly summaries = new Map<FunctionNode, { given: Data; result: Data }>();
  private readonly defined = new Map<FunctionNode, Data>();

  constructor(private readonly interpreter: Interpreter) {}

  define(node: FunctionNode, scope: Scope): Data {
    const results = new Map<string, Data>();
    let runs = 0;
    const value = callable((call) => {
      if (this.running.has(node)) return derived(allArguments(call));
      if (isRunningLow() && this.everRun.has(node)) return this.summarise(node, scope, call);
      const takesBehaviour = allArguments(call).some(({ invoke, sink }) => invoke ?? sink);
      if (++runs <= FREE_RUNS || takesBehaviour) return this.run(node, scope, call);
      const key = JSON.stringify([derived([call.self]), ...allArguments(call).map(signature)]);
      spend(key.length / 32);
      const result = results.get(key) ?? this.run(node, scope, call);
      results.set(key, result);
      return result;
    });
    if (scope.module === undefined) this.defined.set(node, value);
    return value;
  }

  defineClass(node: NodeOf<'class'>, outer: Scope): Data {
    const scope = new Scope(outer, []);
    const bases = node.bases.map((base) => this.interpreter.evaluate(base, outer));
    const inherited = bases.flatMap((base) => [...(base.fields ?? [])]);
    const own = this.interpreter.recordOf(node.members, scope);
    const members = new Map([...inherited, ...(own.fields ?? [])]);
    spend(members.size);
    // Methods that nothing calls are run on the latest instance.
    const adopt = (self: Data): void => {
      for (const method of own.fields?.values() ?? []) if (method.invoke) method.owner = self;
      scope.variable('super', 'block').value = this.superOf(new Map(inherited), self);
    };
    const construct = (call: Call): Data => {
      spend(members.size);
      const self: Data = { ...record(members), api: bases[0]?.api && `${bases[0].api}()` };
      adopt(self);
      if (!initialise(members, self, call)) fillFields(self, call);
      return self;
    };
    adopt(record(members));
    return { ...callable(construct), fields: members };
  }

  /** Another file may call what this one only defines, so each such function is run once on unknown input. */
  runUncalled(): void {
    for (const [node, value] of this.defined) {
      if (this.everRun.has(node)) continue;
      const args = node.parameters.map(({ fallback }) => (fallback ? nothing() : input()));
      this.interpreter.apply(value, node.receiver === 'parameter' ? args.slice(1) : args, new Map(), node.span);
    }
  }

  /** One run on unknown arguments stands for every call, until a call brings data from somewhere new. */
  private summarise(node: FunctionNode, scope: Scope, call: Call): Data {
    const earlier = this.summaries.get(node);
    const given = derived([earlier?.given, call.self, ...allArguments(call)]);
    if (earlier?.given.origins.length === given.origins.length) return derived([earlier.result]);
    const args = node.parameters.map(() => derived([given]));
    const result = derived([this.run(node, scope, { ...call, args, named: new Map() })]);
    this.summaries.set(node, { given, result });
    return derived([result]);
  }

  private superOf(members: Map<string, Data>, self: Data): Data {
    spend(members.size);
    const parent = record([...members].map(([name, member]) => [name, { ...member, owner: self }]));
    return { ...parent, invoke: (call) => (members.has('constructor') ? initialise(members, self, call) : parent) };
  }

  private run(node: FunctionNode, outer: Scope, call: Call): Data {
    if (this.running.size >= MAX_CALL_DEPTH) throw new LimitReached('its functions call each other too deeply');
    const returned: Data[] = [];
    const scope = new Scope(outer, returned);
    const args = node.receiver === 'parameter' ? [call.self, ...call.args] : call.args;
    if (node.receiver === 'this') {
      scope.variable('this', 'block').value = call.self;
      scope.variable('arguments', 'block').value = list([...args]);
    }
    this.everRun.add(node);
    this.running.add(node);
    node.parameters.forEach((parameter, position) => {
      const value = this.argumentFor(parameter, args, position, call, scope);
      this.interpreter.assign(parameter.target, value, scope, 'block');
    });
    this.interpreter.evaluate(node.body, scope);
    this.running.delete(node);
    return either(returned);
  }

  private argumentFor(parameter: Parameter, args: readonly Data[], position: number, call: Call, scope: Scope): Data {
    const { target, fallback, rest } = parameter;
    if (rest) return rest === 'list' ? list(args.slice(position)) : record(call.named);
    const given = (target.type === 'name' ? call.named.get(target.name) : undefined) ?? args[position];
    if (given && given.type !== 'nothing') return given;
    return fallback
      ? this.interpreter.evaluate(fallback, scope)
      : (given ?? derived([...call.named.values(), args.at(-1)]));
  }
}

function signature(data: Data): unknown {
  return [data.api, alternatives(data).map(flattened)];
}

function initialise(members: ReadonlyMap<string, Data>, self: Data, call: Call): Data | undefined {
  const constructor = CONSTRUCTORS.map((name) => members.get(name)).find(Boolean);
  return constructor && call.apply({ ...constructor, owner: self }, call.args, call.named);
}

/** A class without a constructor, such as a data class, keeps what it is given. */
function fillFields(self: Data, { args, named }: Call): void {
  for (const [name, value] of named) self.fields?.set(name, value);
  self.origins = derived(args).origins;
}

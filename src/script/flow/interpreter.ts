// Walks a script as if running it, on values that are only partly known. Every branch is taken.
import type { Span } from '../../core/lines.js';
import { HOLE } from '../../shell/value.js';
import { MAX_NESTED_ROUNDS } from '../limits.js';
import type { Binding, Node, NodeOf, Part } from '../syntax/nodes.js';
import { isRunningLow, spend } from './budget.js';
import type { Call } from './call.js';
import {
  alternatives,
  combinations,
  derived,
  either,
  joined,
  known,
  list,
  nothing,
  number,
  record,
  text,
} from './data.js';
import type { Data } from './data.js';
import { Functions } from './functions.js';
import type { Library } from './library.js';
import { elementOf, isProcessEnvironment, itemOf, itemsOf, merge, store, unlistedPart } from './members.js';
import { Modules } from './modules.js';
import { operate } from './operators.js';
import { Branches, Scope } from './scope.js';
import type { World } from './world.js';

export class Interpreter {
  private readonly functions = new Functions(this);
  private readonly branches = new Branches();
  private readonly modules: Modules;
  private readonly wholeImports = new Set<string>();
  /** How many times the loops around the current node repeat it. */
  private rounds = 1;
  /** The latest call or import in the script itself. What its modules do is reported there. */
  private site: Span = { start: 0, end: 0 };
  private importer: string | undefined;

  constructor(
    private readonly library: Library,
    private readonly world: World,
  ) {
    this.modules = new Modules(this, world);
  }

  run(script: Node): void {
    this.evaluate(script, new Scope());
    this.functions.runUncalled();
  }

  evaluate(node: Node, scope: Scope): Data {
    spend(1);
    const each = (nodes: readonly Node[], within = scope): Data[] => nodes.map((part) => this.evaluate(part, within));
    switch (node.type) {
      case 'text':
        return text(node.text);
      case 'constant':
        return constant(node.value);
      case 'template':
        return joined(each(node.parts));
      case 'name':
        return scope.find(node.name)?.value ?? this.undefinedName(node.name);
      case 'module':
        this.enter(node.span, scope);
        return this.load(node.name);
      case 'importAll':
        this.enter(node.span, scope);
        this.wholeImports.add(node.name);
        this.load(node.name).fields?.forEach((value, name) =>
          this.branches.set(scope.variable(name, 'function'), value),
        );
        return nothing();
      case 'outer':
        for (const name of node.names) scope.share(name);
        return nothing();
      case 'member':
        return this.member(this.evaluate(node.object, scope), this.evaluate(node.key, scope), node.indexed);
      case 'call':
        return this.call(node, scope);
      case 'binary':
        return operate(node.operator, this.evaluate(node.left, scope), this.evaluate(node.right, scope));
      case 'list':
        return list(this.itemsOf(node.parts, scope));
      case 'record':
        return this.recordOf(node.parts, scope);
      case 'function':
        return this.functions.define(node, scope);
      case 'class':
        return this.functions.defineClass(node, scope);
      case 'assign':
        return this.assign(node.target, this.evaluate(node.value, scope), scope, node.binding);
      case 'return':
        scope.enclosingFunction.returned?.push(...each([node.value]));
        return nothing();
      case 'block':
        return each(node.body, node.scoped ? new Scope(scope) : scope).at(-1) ?? nothing();
      case 'branch':
        return this.branches.run(node.arms.map((arm) => () => this.evaluate(arm, scope)));
      case 'loop':
        return this.loop(node, scope);
      case 'mix':
        return derived(each(node.children));
    }
  }

  assign(target: Node, value: Data, scope: Scope, binding: Binding): Data {
    spend(1);
    if (target.type === 'name') this.branches.set(scope.variable(target.name, binding), value);
    else if (target.type === 'member') this.assignMember(target, value, scope);
    else if (target.type === 'list' || target.type === 'record') this.unpack(target, value, scope, binding);
    // A pattern's part with a default.
    else if (target.type === 'assign')
      this.assign(target.target, either([value, this.evaluate(target.value, scope)]), scope, binding);
    else this.evaluate(target, scope);
    return value;
  }

  recordOf(parts: readonly Part[], scope: Scope): Data {
    const result = record();
    for (const { key, value, spread } of parts) {
      const data = this.evaluate(value, scope);
      if (spread) merge(result, data);
      else if (key) store(result, this.evaluate(key, scope), data, false);
    }
    return result;
  }

  apply(callee: Data, args: readonly Data[], named: ReadonlyMap<string, Data>, span: Span): Data {
    const results: Data[] = [];
    for (const option of alternatives(callee)) {
      const api = option.api ?? HOLE;
      const call: Call = {
        api,
        method: api.slice(api.lastIndexOf('.') + 1),
        self: option.owner ?? unlistedPart(option),
        args,
        named,
        span,
        world: this.world,
        apply: (other, otherArgs, otherNamed = new Map()) => this.apply(other, otherArgs, otherNamed, span),
        member: (object, key) => this.member(object, key),
        load: (name) => this.load(name),
      };
      if (option.invoke) results.push(option.invoke(call) ?? nothing());
      else for (const chosen of combinations(args)) results.push(this.library.call({ ...call, args: chosen }));
    }
    return either(results);
  }

  private enter(span: Span, { module }: Scope): Span {
    this.importer = module;
    if (module === undefined) this.site = span;
    return this.site;
  }

  private load(name: string): Data {
    return this.modules.load(name, this.importer) ?? this.library.global(name, this.world);
  }

  private undefinedName(name: string): Data {
    spend(this.wholeImports.size);
    const imported = [...this.wholeImports].map((module) => `${module}.${name}`).find((api) => this.library.knows(api));
    return this.library.global(imported ?? name, this.world);
  }

  private member(objects: Data, keys: Data, indexed = false): Data {
    const found = combinations([objects, keys]).map(([object = objects, key = keys]) => {
      const name = known(key);
      if (name === undefined) return this.library.computedMember(object) ?? this.item(object, key);
      const isAttribute = this.world.language === 'python' ? !indexed : name === 'hasOwnProperty';
      const item = isAttribute && object.type === 'environment' ? undefined : itemOf(object, key, this.world);
      if (item) return item.invoke ? { ...item, owner: ownerOf(item, object) } : item;
      return this.library.member(object, name, this.world);
    });
    return either(found);
  }

  private item(object: Data, key: Data): Data {
    return itemOf(object, key, this.world) ?? unlistedPart(object);
  }

  private call({ callee, args, span }: NodeOf<'call'>, scope: Scope): Data {
    const target = this.evaluate(callee, scope);
    const positional = this.itemsOf(
      args.filter(({ key }) => !key),
      scope,
    );
    const named = this.recordOf(
      args.filter(({ key }) => key),
      scope,
    );
    if (named.origins.length > 0) named.fields?.set(HOLE, unlistedPart(named));
    return this.apply(target, positional, named.fields ?? new Map(), this.enter(span, scope));
  }

  private itemsOf(parts: readonly Part[], scope: Scope): Data[] {
    const items: Data[] = [];
    for (const { value, spread } of parts) {
      const data = this.evaluate(value, scope);
      if (spread) for (const item of itemsOf(data)) items.push(item);
      else items.push(data);
    }
    return items;
  }

  private assignMember(target: NodeOf<'member'>, value: Data, scope: Scope): void {
    const key = this.evaluate(target.key, scope);
    for (const object of alternatives(this.evaluate(target.object, scope))) {
      if (isProcessEnvironment(object)) this.world.environment.set(key.text, value);
      else store(object, key, value, this.branches.isConditional);
      // The object may have been made on the spot for `a.b` in `a.b.c = …`, so `a` must now hold it.
      const { owner, api } = object;
      if (owner && api) store(owner, text(api.slice(api.lastIndexOf('.') + 1)), object, false);
    }
  }

  private unpack(pattern: NodeOf<'list' | 'record'>, value: Data, scope: Scope, binding: Binding): void {
    pattern.parts.forEach(({ key, value: target, spread }, position) => {
      const rest = (): Data => (value.items ? list(value.items.slice(position)) : value);
      const part = spread ? rest() : this.member(value, key ? this.evaluate(key, scope) : number(position), true);
      this.assign(target, part, scope, binding);
    });
  }

  private loop({ target, source, body }: NodeOf<'loop'>, scope: Scope): Data {
    const over = this.evaluate(source, scope);
    const isPython = this.world.language === 'python';
    const round = (item: Data): Data => {
      const inner = isPython ? scope : new Scope(scope);
      if (target) this.assign(target, item, inner, isPython ? 'function' : 'block');
      return this.evaluate(body, inner);
    };
    const items = knownRounds(over);
    const outer = this.rounds;
    const isUnrolled = items !== undefined && (outer === 1 || outer * items.length <= MAX_NESTED_ROUNDS);
    // A second round shows what one round leaves for the next. Inner loops get theirs from the outermost.
    const unknownRounds = outer === 1 && !isRunningLow() ? 2 : 1;
    this.rounds *= isUnrolled ? items.length : unknownRounds;
    const perhaps = (): Data => this.branches.run([() => round(items ? either(items) : elementOf(over)), nothing]);
    const results = isUnrolled ? items.map(round) : Array.from({ length: unknownRounds }, perhaps);
    this.rounds = outer;
    return list(results);
  }
}

function constant(value: number | boolean | null): Data {
  if (value === null) return nothing();
  return typeof value === 'number' ? number(value) : { ...text(String(value)), type: 'boolean' };
}

/** A method reached through `super` stays bound to the instance. */
function ownerOf(method: Data, object: Data): Data {
  return object.invoke && method.owner ? method.owner : object;
}

const MAX_SPELLED_LENGTH = 1024;

/** What a loop over it visits, where that is known. */
function knownRounds(over: Data): readonly Data[] | undefined {
  if (over.items) return over.items.length > 0 ? itemsOf(over).slice() : undefined;
  if (over.fields?.size && over.origins.length === 0) return [...over.fields.keys()].map((key) => text(key));
  const letters = over.type ? undefined : known(over);
  if (!letters || letters.length > MAX_SPELLED_LENGTH) return undefined;
  return [...letters].map((letter) => text(letter, over.origins));
}

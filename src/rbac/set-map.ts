const NONE: ReadonlySet<never> = new Set();

/** A map from a key to a set of values. It forgets a key whose set is empty. */
export class SetMap<Key, Value> {
  private readonly sets = new Map<Key, Set<Value>>();

  keys(): IterableIterator<Key> {
    return this.sets.keys();
  }

  get(key: Key): ReadonlySet<Value> {
    return this.sets.get(key) ?? NONE;
  }

  add(key: Key, value: Value): void {
    const values = this.sets.get(key);
    if (values) values.add(value);
    else this.sets.set(key, new Set([value]));
  }

  delete(key: Key, value: Value): void {
    const values = this.sets.get(key);
    if (values?.delete(value) && values.size === 0) this.sets.delete(key);
  }
}

/** Where a list's length stands among the cells. Its items follow. */
export type ListId = number;

export const EMPTY_LIST: ListId = 0;

/**
 * Lists of numbers, packed end to end. Matching phrases is bound by memory, and a heap of small arrays
 * made it several times slower.
 */
export class NumberLists {
  private readonly ids = new Map<string, ListId>([['', EMPTY_LIST]]);

  constructor(readonly cells: number[] = [0]) {}

  /** Equal lists are stored once. */
  add(items: readonly number[]): ListId {
    const key = items.join();
    const known = this.ids.get(key);
    if (known !== undefined) return known;
    const id = this.cells.length;
    this.cells.push(items.length, ...items);
    this.ids.set(key, id);
    return id;
  }

  length(list: ListId): number {
    return this.cells[list] as number;
  }

  item(list: ListId, index: number): number {
    return this.cells[list + 1 + index] as number;
  }

  items(list: ListId): number[] {
    return this.cells.slice(list + 1, list + 1 + this.length(list));
  }

  includes(list: ListId, wanted: number): boolean {
    for (let index = this.length(list) - 1; index >= 0; index--) if (this.item(list, index) === wanted) return true;
    return false;
  }
}

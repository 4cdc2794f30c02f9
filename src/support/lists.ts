// Small helpers for lists.

/** Adds to the list that a map keeps under a key. */
export function append<K, V>(lists: Map<K, V[]>, key: K, value: V): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/**
 * Adds an item to a list, or to a copy of a short one. The first `push` makes room for seventeen items,
 * while most of a page's lists of attributes, children and runs never hold more than three.
 */
export function withItem<T>(list: T[], item: T): T[] {
  if (list.length === 0) return [item];
  if (list.length === 1) return [list[0] as T, item];
  if (list.length === 2) return [list[0] as T, list[1] as T, item];
  list.push(item);
  return list;
}

/** The mean of a measure, or the share of items that pass a test. With no items it is 0. */
export function mean<T>(items: readonly T[], measure: (item: T) => number | boolean): number {
  let sum = 0;
  for (const item of items) sum += Number(measure(item));
  return sum / (items.length || 1);
}

/** The first index under `length` that passes a test which all later ones pass too, or `length` if none does. */
export function firstWhere(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The same for the items of a list. */
export const firstIndex = <T>(items: readonly T[], passes: (item: T) => boolean): number =>
  firstWhere(items.length, (index) => passes(items[index] as T));

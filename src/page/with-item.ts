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

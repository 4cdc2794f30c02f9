/** The mean of a measure, or the share of items that pass a test. With no items it is 0. */
export function mean<T>(items: readonly T[], measure: (item: T) => number | boolean): number {
  let sum = 0;
  for (const item of items) sum += Number(measure(item));
  return sum / (items.length || 1);
}

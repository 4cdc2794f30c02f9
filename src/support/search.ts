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

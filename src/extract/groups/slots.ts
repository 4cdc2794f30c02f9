import type { Span } from '../candidate.js';
import { runAt } from '../span.js';

/** Equal for texts that are set alike, which is how a reader finds the same fact in each item of a list. */
export function slotOf({ box, start }: Span): string {
  const { size, weight, link } = runAt(box, start);
  return `${box.group.look} ${box.level} ${size} ${weight} ${link === undefined}`;
}

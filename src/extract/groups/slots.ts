import type { Span } from '../candidate.js';
import { runAt } from '../span.js';
import type { Scope } from './scope.js';

/** Equal for texts that are set alike, which is how a reader finds the same fact in each item of a list. */
export function slotOf({ box, start }: Span, item?: Scope): string {
  const { size, weight, link } = runAt(box, start);
  // An item may be marked out from the others, as a featured one is, with no change to its own lines.
  const look = item?.node && item.node === box.group.node ? '' : box.group.look;
  return `${look} ${box.level} ${size} ${weight} ${link === undefined}`;
}

import { type Choices, choicesIn } from '../reading.js';
import { fencing as weights } from '../weights/groups.js';
import { finderOf, type Mark, narrowedBy, placeOf, type Scope, scaled } from './scope.js';

/** One item of a list, and where it was read. */
export interface Item {
  scope: Scope;
  choices: Choices;
}

/**
 * What is left of a scope beside a list: not the items' values, nor a fact that several of them state.
 * `sharesRepeats` lets through a fact that they all state alike, which is their owner's too.
 */
export function beside(items: Item[], scope: Scope, sharesRepeats = false): Scope {
  if (items.length < 2) return scope;
  const chosen = items.flatMap(({ choices }) => choicesIn(choices));
  const taken = new Set(chosen.flatMap(({ candidate }) => candidate?.spans.map(placeOf) ?? []));
  const itemAt = finderOf(items.map((item) => item.scope));
  return narrowedBy(scope, (marks) => {
    const inside = marks.filter(({ place }) => itemAt(place));
    const isColumn = new Set(inside.map(({ place }) => itemAt(place))).size > 1;
    const isSameInAll = sharesRepeats && isColumn && new Set(inside.map(({ text }) => text)).size === 1;
    const isStray = (mark: Mark) => !isColumn && mark.label && !taken.has(mark.place);
    return marks.flatMap((mark) => {
      if (!itemAt(mark.place) || isStray(mark)) return mark;
      return isSameInAll && mark.label ? scaled(mark, weights.sameInAll) : [];
    });
  });
}

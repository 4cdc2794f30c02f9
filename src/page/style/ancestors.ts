import type { Element } from 'domhandler';

/** How many of the elements around the one in hand have a certain `#id`, `.class` or tag. */
export interface AncestorCounts {
  count: number;
}

interface Entered {
  element: Element;
  tallies: AncestorCounts[];
  outer: Entered | undefined;
}

function add(tallies: AncestorCounts[], change: number): void {
  for (let index = 0; index < tallies.length; index++) (tallies[index] as AncestorCounts).count += change;
}

/**
 * Follows a walk of the document, and tallies the names that selectors ask of ancestors.
 * Most rules are then turned down with no search up the tree.
 */
export class Ancestors {
  readonly #tallies = new Map<string, AncestorCounts>();
  #innermost: Entered | undefined;

  /** Starts to tally a name. */
  watch(name: string): AncestorCounts {
    const tally = this.#tallies.get(name) ?? { count: 0 };
    this.#tallies.set(name, tally);
    return tally;
  }

  tallyOf(name: string): AncestorCounts | undefined {
    return this.#tallies.get(name);
  }

  /** Whether ancestors have these names, each further out than the one before. */
  haveInOrder(names: AncestorCounts[]): boolean {
    let found = 0;
    for (let entered = this.#innermost; entered && found < names.length; entered = entered.outer)
      if (entered.tallies.includes(names[found] as AncestorCounts)) found++;
    return found === names.length;
  }

  /** Leaves every element that is not an ancestor of this one. */
  moveTo({ parent }: Element): void {
    let entered = this.#innermost;
    for (; entered && entered.element !== parent; entered = entered.outer) add(entered.tallies, -1);
    this.#innermost = entered;
  }

  enter(element: Element, tallies: AncestorCounts[]): void {
    this.#innermost = { element, tallies, outer: this.#innermost };
    add(tallies, 1);
  }
}

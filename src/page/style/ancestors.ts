import type { Element } from 'domhandler';

/** How many of the elements around the one in hand have a certain `#id`, `.class` or tag. */
export interface Tally {
  count: number;
}

interface Entered {
  element: Element;
  tallies: Tally[];
  outer: Entered | undefined;
}

function add(tallies: Tally[], change: number): void {
  for (let index = 0; index < tallies.length; index++) (tallies[index] as Tally).count += change;
}

/**
 * Follows a walk of the document, and tallies the names that selectors ask of ancestors.
 * Most rules are then turned down with no search up the tree.
 */
export class Ancestors {
  readonly #tallies = new Map<string, Tally>();
  #innermost: Entered | undefined;

  /** Starts to tally a name. */
  watch(name: string): Tally {
    const tally = this.#tallies.get(name) ?? { count: 0 };
    this.#tallies.set(name, tally);
    return tally;
  }

  tallyOf(name: string): Tally | undefined {
    return this.#tallies.get(name);
  }

  /** Leaves every element that is not an ancestor of this one. */
  moveTo({ parent }: Element): void {
    let entered = this.#innermost;
    for (; entered && entered.element !== parent; entered = entered.outer) add(entered.tallies, -1);
    this.#innermost = entered;
  }

  enter(element: Element, tallies: Tally[]): void {
    this.#innermost = { element, tallies, outer: this.#innermost };
    add(tallies, 1);
  }
}

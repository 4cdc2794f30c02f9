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

  /** Whether ancestors have these names, each further out than the one before. */
  haveInOrder(names: Tally[]): boolean {
    let found = 0;
    for (let entered = this.#innermost; entered && found < names.length; entered = entered.outer)
      if (entered.tallies.includes(names[found] as Tally)) found++;
    return found === names.length;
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

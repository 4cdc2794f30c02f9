import type { Element } from 'domhandler';

/** How many of the elements around the one in hand have a certain `#id`, `.class` or tag. */
export interface Tally {
  count: number;
}

/**
 * Follows a walk of the document, and tallies the names that selectors ask of ancestors.
 * Most rules are then turned down with no search up the tree.
 */
export class Ancestors {
  readonly #tallies = new Map<string, Tally>();
  readonly #elements: Element[] = [];
  readonly #counted: Tally[][] = [];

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
    while (this.#elements.length > 0 && this.#elements[this.#elements.length - 1] !== parent) {
      this.#elements.pop();
      for (const tally of this.#counted.pop() ?? []) tally.count -= 1;
    }
  }

  enter(element: Element, tallies: Tally[]): void {
    this.#elements.push(element);
    this.#counted.push(tallies);
    for (const tally of tallies) tally.count += 1;
  }
}

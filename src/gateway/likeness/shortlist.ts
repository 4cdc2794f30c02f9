/** How many items a search gives. */
export const SHORTLIST = 16;
/** How many entries of the index a search may visit. It is this that keeps the cost of a search the same in any list. */
const VISITS = 400;

/** Finds, among many items, the few that share the most rare tokens with another. */
export class Shortlist<T> {
  readonly items: T[] = [];
  /** For each token, the positions of the items that have it. */
  readonly #holders = new Map<string, number[]>();
  #indexed = 0;

  constructor(private readonly tokensOf: (item: T) => string[]) {}

  /** All of the items, if they are few. */
  near(tokens: () => string[]): T[] {
    if (this.items.length <= SHORTLIST) return this.items;
    this.#index();
    const lists = [...new Set(tokens())].map((token) => this.#holders.get(token) ?? []);
    const scores = new Map<number, number>();
    let visits = VISITS;
    for (const holders of lists.sort((a, b) => a.length - b.length)) {
      const weight = Math.log(1 + this.items.length / holders.length);
      if (holders.length > visits && scores.size > 0) break;
      for (const at of holders.slice(0, visits)) scores.set(at, (scores.get(at) ?? 0) + weight);
      visits -= holders.length;
    }
    const best = [...scores].sort((a, b) => b[1] - a[1] || a[0] - b[0]).slice(0, SHORTLIST);
    return best.flatMap(([at]) => this.items[at] ?? []);
  }

  #index(): void {
    for (const item of this.items.slice(this.#indexed)) {
      for (const token of new Set(this.tokensOf(item))) {
        const holders = this.#holders.get(token);
        if (holders) holders.push(this.#indexed);
        else this.#holders.set(token, [this.#indexed]);
      }
      this.#indexed++;
    }
  }
}

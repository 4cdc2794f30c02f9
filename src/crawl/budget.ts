/** What one page may use: a few redirects and retries, or all that a login or a browser needs. */
const ALLOWANCE = { plain: 16, rich: 500 };

/** Shares out `--max-pages` ahead of the requests, so that it is never overrun, however many processes make them. */
export class Budget {
  spent = 0;
  readonly full: number;
  #reserved = 0;

  constructor(
    private readonly limit: number,
    isRich: boolean,
  ) {
    this.full = isRich ? ALLOWANCE.rich : ALLOWANCE.plain;
  }

  /** Near the limit, pages go one at a time, so that none is cut short by what another did not use. */
  get mustWait(): boolean {
    return this.#reserved > 0 && this.limit - this.spent - this.#reserved < this.full;
  }

  /** 0 once the limit is reached. */
  reserve(): number {
    const allowance = Math.min(this.full, this.limit - this.spent - this.#reserved);
    this.#reserved += allowance;
    return allowance;
  }

  /** A worker that was lost may have used all that it was allowed. */
  settle(allowance: number, used: number | undefined): void {
    this.#reserved -= allowance;
    this.spent += used ?? (Number.isFinite(this.limit) ? allowance : 0);
  }
}

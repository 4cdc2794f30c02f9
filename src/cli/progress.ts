const BAR_WIDTH = 30;

/** A progress bar on standard error, when that is a terminal and there is more than one thing to do. */
export class Progress {
  readonly #isShown: boolean;
  readonly #start = performance.now();
  #done = 0;

  constructor(
    private readonly total: number,
    private readonly things: string,
  ) {
    this.#isShown = process.stderr.isTTY && total > 1;
    this.#draw();
  }

  advance(): void {
    this.#done += 1;
    this.#draw();
  }

  /** Makes way for other output. The next `advance` draws the bar again. */
  clear(): void {
    if (this.#isShown) process.stderr.write('\r\x1b[K');
  }

  #draw(): void {
    if (!this.#isShown) return;
    const bar = '█'.repeat(Math.round((BAR_WIDTH * this.#done) / this.total)).padEnd(BAR_WIDTH, '░');
    const left = ((performance.now() - this.#start) / this.#done) * (this.total - this.#done);
    const estimate = this.#done > 0 ? `, ${Math.ceil(left / 1000)} s left` : '';
    const line = `${bar} ${this.#done}/${this.total} ${this.things}${estimate}`;
    process.stderr.write(`\r${line.slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
  }
}

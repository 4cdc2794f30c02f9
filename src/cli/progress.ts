import type logUpdate from 'log-update';

const BAR_WIDTH = 30;
/** The least time between two drawings, in milliseconds. */
const PAUSE = 100;

/**
 * One line on standard error that is drawn over itself. It shows only on a terminal.
 *
 * @example
 * const progress = await Progress.open();
 * progress.show('120 records, 131 pages');
 * progress.clear();
 */
export class ProgressLine {
  readonly #start = performance.now();
  #waiting: string | undefined;
  #pause: NodeJS.Timeout | undefined;

  private constructor(private readonly draw?: typeof logUpdate) {}

  static async open(): Promise<ProgressLine> {
    if (!process.stderr.isTTY) return new ProgressLine();
    const { createLogUpdate } = await import('log-update');
    // A terminal that does not know its size says 0, and nothing would fit in that.
    process.stderr.columns ||= 80;
    process.stderr.rows ||= 24;
    return new ProgressLine(createLogUpdate(process.stderr, { showCursor: true }));
  }

  /** May be called at any rate: the latest text is drawn. */
  show(text: string): void {
    if (!this.draw) return;
    this.#waiting = text;
    if (!this.#pause) this.#drawWaiting();
  }

  /** Shows a bar and the time that is left, when there is more than one thing to do. */
  showBar(done: number, total: number, things: string): void {
    if (total <= 1) return;
    const bar = '█'.repeat(Math.round((BAR_WIDTH * done) / total)).padEnd(BAR_WIDTH, '░');
    const left = ((performance.now() - this.#start) / done) * (total - done);
    this.show(`${bar} ${done}/${total} ${things}${done > 0 ? `, ${Math.ceil(left / 1000)} s left` : ''}`);
  }

  /** Makes way for other output. The next `show` draws the line again. */
  clear(): void {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    this.draw?.clear();
  }

  #drawWaiting(): void {
    this.#pause = undefined;
    if (this.#waiting === undefined) return;
    // The text may quote a page, which must not steer the terminal.
    this.draw?.(this.#waiting.replace(/\p{Cc}+/gu, ' ').slice(0, process.stderr.columns - 1));
    this.#waiting = undefined;
    this.#pause = setTimeout(() => this.#drawWaiting(), PAUSE).unref();
  }
}

import { readFileSync, readlinkSync } from 'node:fs';

/** Linux counts processor time in hundredths of a second. */
const JIFFY = 10;
/** Places in a thread's `stat` file, counted from after its name. */
const STAT = { state: 0, userTime: 11, systemTime: 12 };

/** The file in which the system tells how the calling thread is doing. Only Linux has one. */
export function ownStatFile(): string | undefined {
  try {
    return `/proc/${readlinkSync('/proc/thread-self')}/stat`;
  } catch {
    return undefined;
  }
}

/** The time that a thread has spent on one job, without the time in which it waited for a core. */
export class WorkClock {
  /** In milliseconds. */
  spent = 0;
  #processorTime: number | undefined;

  /** `share` is the part of a core that the thread is likely to have, for where the system does not tell. */
  constructor(
    private readonly statFile: string | undefined,
    private readonly share: () => number,
  ) {}

  /** To be called every `interval` milliseconds. A call that comes late counts no more, as the process was held up. */
  tick(interval: number): void {
    const [before, stat] = [this.#processorTime, this.#read()];
    this.#processorTime = stat?.processorTime;
    if (!stat || before === undefined) this.spent += interval * this.share();
    // A job that sleeps, or waits for what never comes, must end too.
    else this.spent += stat.processorTime - before || (stat.wantsCore ? 0 : interval);
  }

  #read(): { processorTime: number; wantsCore: boolean } | undefined {
    if (!this.statFile) return undefined;
    try {
      const text = readFileSync(this.statFile, 'latin1');
      const fields = text.slice(text.lastIndexOf(')') + 2).split(' ');
      const processorTime = (Number(fields[STAT.userTime]) + Number(fields[STAT.systemTime])) * JIFFY;
      return { processorTime, wantsCore: fields[STAT.state] === 'R' };
    } catch {
      // The thread has just ended.
      return undefined;
    }
  }
}

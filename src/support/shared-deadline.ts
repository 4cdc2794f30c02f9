import { Deadline } from './deadline.js';
import { messageOf } from './errors.js';

/** The deadline of work that several queries wait for: it lasts as long as the last of them. */
export class SharedDeadline extends Deadline {
  readonly #members = new Map<Deadline, () => void>();
  readonly #waits = new Set<Promise<unknown>>();
  #timeout = 0;

  constructor(first: Deadline) {
    super(Number.POSITIVE_INFINITY, first.patient);
    this.join(first);
  }

  override get remaining(): number {
    let longest = 0;
    for (const member of this.#members.keys()) longest = Math.max(longest, member.remaining);
    return longest;
  }

  override get timeout(): number {
    return this.#timeout;
  }

  join(member: Deadline): void {
    if (this.#members.has(member)) return;
    this.#timeout = Math.max(this.#timeout, member.timeout);
    const leave = () => {
      this.#members.delete(member);
      if (this.#members.size === 0) this.end(messageOf(member.signal.reason));
    };
    this.#members.set(member, leave);
    for (const wait of this.#waits) void member.whileQueued(wait);
    if (member.signal.aborted) leave();
    else member.signal.addEventListener('abort', leave, { once: true });
  }

  override async whileQueued<T>(wait: Promise<T>): Promise<T> {
    const over = wait.catch(() => undefined);
    this.#waits.add(over);
    for (const member of this.#members.keys()) void member.whileQueued(over);
    try {
      return await wait;
    } finally {
      this.#waits.delete(over);
    }
  }

  override end(reason?: string): void {
    for (const [member, leave] of this.#members) member.signal.removeEventListener('abort', leave);
    this.#members.clear();
    super.end(reason);
  }
}

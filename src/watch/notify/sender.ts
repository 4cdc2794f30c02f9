import type { Watch } from '../../definition/model.js';
import type { Delivery, HookName } from '../../store/watch-store.js';
import { messageOf } from '../../support/errors.js';
import type { WatchContext } from '../parts.js';
import { outlastOutage, pause } from '../waiting.js';
import { ANSWER_TIME, deliver, resolveWebhook, UnusableWebhook, type Webhook } from './webhook.js';

// All in milliseconds.
/** The wait after a first failure. It doubles up to the longest, and the tries never end. */
const BACKOFF = { first: 500, longest: 3_600_000 };
/** A delivery whose sender died is free again after this. */
const LEASE = ANSWER_TIME + 5000;
const POLL = 250;
/** A process that is about to exit goes on trying for this long after the last delivery that was accepted. */
const LAST_TRIES = 8000;
/** How many deliveries to one webhook are under way at once. */
const AT_ONCE = 4;

/** Carries events from the outbox to the webhooks of some watches. Any number of senders may share a store. */
export class WebhookSender {
  readonly #deliveries = new Map<string, Promise<void>>();
  /** Webhooks that this process cannot fill in. Their events wait for one that can. */
  readonly #unusable = new Set<string>();
  #finishBy: number | undefined;

  constructor(
    private readonly watches: () => Watch[],
    private readonly context: WatchContext,
  ) {}

  /** Says which webhooks cannot be used, and makes due at once what an earlier process left behind. */
  async prepare(): Promise<void> {
    for (const { name, notify } of this.watches()) {
      for (const hook of notify.keys()) {
        if (await this.#resolve({ watch: name, hook })) await this.#outbox.hurry({ watch: name, hook });
      }
    }
  }

  /** Delivers until the signal aborts, or until `finish` has had its effect. */
  async run(): Promise<void> {
    while (!this.context.signal.aborted) {
      const finishing = this.#finishBy !== undefined;
      const owed = await this.#owed().catch((error) => this.context.warn(messageOf(error)));
      if (this.#isOutOfTime || (finishing && owed?.every((hook) => this.#unusable.has(this.#keyOf(hook))))) break;
      for (const hook of owed ?? []) if (hook.dueAt <= this.#now) this.#startDelivery(hook);
      await pause(finishing ? POLL / 5 : POLL, this.context.signal);
    }
    await Promise.all(this.#deliveries.values());
  }

  /** Lets `run` end when nothing is owed, or when the receivers have had some more tries. */
  finish(): void {
    this.#finishBy = performance.now() + LAST_TRIES;
  }

  /** How many deliveries wait. */
  async count(): Promise<number> {
    return (await this.#owed()).reduce((sum, { count }) => sum + count, 0);
  }

  async #owed() {
    const owed = await outlastOutage(this.context, this.#outbox.owed);
    return owed.filter((name) => this.#watchOf(name)?.notify[name.hook]);
  }

  /** Each webhook has an errand of its own, so that one that hangs holds up no other. */
  #startDelivery(name: HookName): void {
    const key = this.#keyOf(name);
    if (this.#deliveries.has(key) || this.#unusable.has(key)) return;
    const errand = this.#drain(name).catch((error) => this.context.warn(messageOf(error)));
    this.#deliveries.set(
      key,
      errand.finally(() => this.#deliveries.delete(key)),
    );
  }

  async #drain(name: HookName): Promise<void> {
    const webhook = await this.#resolve(name);
    while (webhook && !this.context.signal.aborted && !this.#isOutOfTime) {
      const deliveries = await this.#outbox.claim(name, this.#now, this.#now + LEASE, AT_ONCE);
      const accepted = await Promise.all(deliveries.map((delivery) => this.#send(delivery, webhook, name)));
      if (!accepted.includes(true)) return;
      if (this.#finishBy !== undefined) this.finish();
    }
  }

  async #send({ id, attempts, event }: Delivery, webhook: Webhook, name: HookName): Promise<boolean> {
    const refusal = await deliver(event, webhook, this.context);
    const wait = Math.min(BACKOFF.first * 2 ** (attempts - 1), BACKOFF.longest);
    await outlastOutage(this.context, () =>
      refusal ? this.#outbox.postpone(id, this.#now + wait) : this.#outbox.remove(id),
    );
    if (refusal) {
      this.context.warn(`${describe(name)} did not accept an event (${refusal}). It will be tried again.`);
    }
    return !refusal;
  }

  async #resolve(name: HookName): Promise<Webhook | undefined> {
    const watch = this.#watchOf(name);
    const notification = watch?.notify[name.hook];
    try {
      return notification && (await resolveWebhook(watch, notification, this.context));
    } catch (error) {
      if (!(error instanceof UnusableWebhook)) throw error;
      this.#unusable.add(this.#keyOf(name));
      this.context.warn(`${describe(name)} cannot be used: ${error.message}. Its events are kept until it can.`);
      return undefined;
    }
  }

  #watchOf({ watch }: HookName): Watch | undefined {
    return this.watches().find(({ name }) => name === watch);
  }

  /** An edit gives a webhook a new key, and so a new chance. */
  #keyOf(name: HookName): string {
    return `${name.watch} ${name.hook} ${this.#watchOf(name)?.fingerprint}`;
  }

  get #isOutOfTime(): boolean {
    return performance.now() > (this.#finishBy ?? Infinity);
  }

  get #outbox() {
    return this.context.parts.store.outbox;
  }

  get #now(): number {
    return this.context.parts.clock().getTime();
  }
}

const describe = ({ watch, hook }: HookName): string => `${watch}: webhook ${hook + 1}`;

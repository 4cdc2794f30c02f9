interface Closable {
  close(): unknown;
}

/** Things to close, the last added first, and only once. */
export class Resources {
  readonly #open: Closable[] = [];
  #closed: Promise<void> | undefined;

  add<T extends Closable>(resource: T): T {
    this.#open.push(resource);
    return resource;
  }

  /** One that fails to close does not keep the others open; its error is thrown at the end. */
  close(): Promise<void> {
    this.#closed ??= (async () => {
      const errors: unknown[] = [];
      for (const resource of this.#open.toReversed()) {
        try {
          await resource.close();
        } catch (error) {
          errors.push(error);
        }
      }
      if (errors.length > 0) throw errors[0];
    })();
    return this.#closed;
  }
}

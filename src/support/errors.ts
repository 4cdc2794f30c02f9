/** A deliberate error. Its message is fit to show, and its code reaches GraphQL callers as `extensions.code`. */
export class SemoleError extends Error {
  override name = 'SemoleError';

  constructor(
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** Wrong use or a bad definition: the command line prints the message alone and exits with status 2. */
export class UsageError extends SemoleError {
  override name = 'UsageError';

  constructor(message: string, code = 'BAD_USAGE') {
    super(code, message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

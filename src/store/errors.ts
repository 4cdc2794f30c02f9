import { SemoleError, UsageError } from '../support/errors.js';

/** The store may well work again later: a server is restarting, a disk is full, or a lock is held too long. */
export const unavailable = (name: string, why: string): SemoleError =>
  new SemoleError('STORE_UNAVAILABLE', `The store ${name} cannot be used: ${why}.`);

export const isUnavailable = (error: unknown): boolean =>
  error instanceof SemoleError && error.code === 'STORE_UNAVAILABLE';

/** It is out of reach, is damaged, or refuses what we ask. */
export const isStoreFailure = (error: unknown): error is SemoleError =>
  error instanceof SemoleError && error.code.startsWith('STORE_');

/** For `catch`: goes on with `fallback` while the store is out of reach. */
export const whenUnavailable =
  <T>(fallback: T) =>
  (error: unknown): T => {
    if (isUnavailable(error)) return fallback;
    throw error;
  };

/** For `catch`: goes on without the store, whatever is wrong with it. */
export function withoutStore(error: unknown): undefined {
  if (!isStoreFailure(error)) throw error;
}

export const damaged = (name: string, why: string): UsageError =>
  new UsageError(
    `The store ${name} is damaged (${why}), and was left untouched. Restore it from a backup, or move it away to start a new one.`,
    'STORE_DAMAGED',
  );

export const notAStore = (name: string, why: string): UsageError =>
  new UsageError(
    `The file ${name} is damaged or is not a semole store (${why}), and was left untouched. Give another path for the store.`,
    'STORE_DAMAGED',
  );

export const tooNew = (name: string, version: number, known: number): UsageError =>
  new UsageError(
    `The store ${name} was written by a newer version of semole (its schema is version ${version}, and this one knows up to ${known}), and was left untouched. Upgrade semole, or use another store.`,
    'STORE_TOO_NEW',
  );

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, onTestFinished } from 'vitest';
import { openStore, type StoreOptions } from '../../src/store/index.js';
import { hasPostgres, type Postgres, startPostgres } from './postgres.js';

/** Declares one suite twice: on a SQLite file and on Postgres. `newLocation` gives an unused store. */
export function describeEachStore(suite: (newLocation: () => Promise<string>) => void) {
  describe('on SQLite', () => suite(async () => newStoreFile()));
  describePostgres((postgres) => suite(() => postgres().createDatabase()));
}

/** Declares a suite that has a cluster of its own. */
export function describePostgres(suite: (postgres: () => Postgres) => void) {
  describe.skipIf(!hasPostgres)('on Postgres', () => {
    let postgres: Postgres;
    beforeAll(async () => {
      postgres = await startPostgres();
    });
    afterAll(() => postgres?.stop());
    suite(() => postgres);
  });
}

/** A path in a folder that goes when the test ends. */
export function newStoreFile() {
  const folder = mkdtempSync(join(tmpdir(), 'semole-store-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'store.db');
}

/** Opens a store that closes when the test ends. */
export async function openTestStore(location = ':memory:', options?: StoreOptions) {
  const store = await openStore(location, options);
  onTestFinished(() => store.close());
  return store;
}

import { expect, test } from 'vitest';
import { describeEachStore, openTestStore } from '../support/stores.js';
import { recordOf } from './runs.js';

const HOOK = { watch: 'prices', hook: 0 };

describeEachStore((newLocation) => {
  const open = async (options?) => openTestStore(await newLocation(), options);
  const kept = async ({ history }, request = {}) =>
    (await history.page({ watch: 'prices', first: 100, ...request })).items.map(({ data }) => data);

  test('records a run once, however many try at the same time', async () => {
    const location = await newLocation();
    const stores = await Promise.all([1, 2, 3].map(() => openTestStore(location)));
    for (const number of [1, 2]) {
      const recorded = await Promise.all(stores.map(({ watches }) => watches.record(recordOf(number))));
      expect(recorded.filter(Boolean)).toHaveLength(1);
    }
    const [store] = stores;
    expect(await kept(store)).toEqual([2, 1]);
    expect((await store.watches.eventsAfter(0)).map(({ event }) => event.id)).toEqual(['event 1', 'event 2']);
    expect(await store.outbox.owed()).toEqual([{ ...HOOK, count: 2, dueAt: 0 }]);
    expect(await store.watches.recall('prices', 'a')).toMatchObject({ runs: 2, memory: { price: 2 } });
  });

  test('keeps nothing of a run that cannot be written whole', async () => {
    const store = await open();
    await expect(store.watches.record(recordOf(1, { event: { size: 1n } }))).rejects.toThrow();
    expect([await kept(store), await store.watches.recall('prices', 'a')]).toEqual([[], undefined]);
  });

  test('pages through history in either direction, even when answers share a moment', async () => {
    const store = await open();
    for (const number of [1, 2, 3, 4, 5])
      await store.watches.record(recordOf(number, { at: number < 4 ? 1000 : 2000 }));
    for (const oldestFirst of [true, false]) {
      const pages = [];
      for (let page; page?.hasNextPage !== false; ) {
        page = await store.history.page({ watch: 'prices', first: 2, oldestFirst, after: page?.endCursor });
        pages.push(page.items.map(({ data }) => data).join(''));
      }
      expect(pages).toEqual(oldestFirst ? ['12', '34', '5'] : ['54', '32', '1']);
    }
    expect(await kept(store, { since: 2000 })).toEqual([5, 4]);
    expect(await kept(store, { target: 'b' })).toEqual([]);
    await expect(kept(store, { after: 'nonsense' })).rejects.toThrow('must be the "endCursor"');
  });

  test('replaces only the answers that were kept as the latest', async () => {
    const store = await open();
    await store.watches.record(recordOf(1));
    await store.watches.record(recordOf(2, { target: 'b', answer: { data: 2, replaceable: true } }));
    for (const data of [3, 4]) await store.watches.record(recordOf(data, { answer: { data, replaceable: true } }));
    expect(await kept(store)).toEqual([4, 2, 1]);
  });

  test('never evicts history with the cache', async () => {
    const store = await open({ cacheSize: 5000 });
    await store.watches.record(recordOf(1, { answer: { data: 'x'.repeat(10_000), replaceable: false } }));
    for (let index = 0; index < 20; index++) await store.cache.set(`key ${index}`, new Uint8Array(1000));
    expect(await store.cache.get('key 0')).toBeUndefined();
    expect(await kept(store)).toEqual(['x'.repeat(10_000)]);
  });

  test('lends a delivery to one sender at a time, and again when the loan is over', async () => {
    const location = await newLocation();
    const stores = await Promise.all([1, 2, 3].map(() => openTestStore(location)));
    const [{ watches, outbox }] = stores;
    await watches.record(recordOf(1));
    const claims = await Promise.all(stores.map((store) => store.outbox.claim(HOOK, 100, 200, 5)));
    expect(claims.flat()).toMatchObject([{ attempts: 1, event: { id: 'event 1' } }]);
    expect(await outbox.claim(HOOK, 199, 300, 5)).toEqual([]);
    const [again] = await outbox.claim(HOOK, 200, 300, 5);
    expect(again).toMatchObject({ attempts: 2, event: { id: 'event 1' } });
    await outbox.remove(again.id);
    expect(await outbox.owed()).toEqual([]);
  });

  test('has one signing key for all who share it', async () => {
    const location = await newLocation();
    const keys = await Promise.all([1, 2].map(async () => (await openTestStore(location)).outbox.signingKey()));
    expect(keys[0]).toBe(keys[1]);
    expect(await (await open()).outbox.signingKey()).not.toBe(keys[0]);
  });
});

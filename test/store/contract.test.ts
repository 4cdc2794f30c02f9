import { describe, expect, test } from 'vitest';
import { describeEachStore, openTestStore } from '../support/stores.js';

const HOUR = 3_600_000;
const bytes = (text: string) => new TextEncoder().encode(text);
const text = (value?: Uint8Array) => value && new TextDecoder().decode(value);
const times = <T>(count: number, make: (index: number) => T) =>
  Array.from({ length: count }, (_, index) => make(index));

describeEachStore((newLocation) => {
  const open = async (options?) => openTestStore(await newLocation(), options);

  describe('the cache', () => {
    test('gives back what was set last, until it is deleted', async () => {
      const { cache } = await open();
      expect(await cache.get('http:a')).toBeUndefined();
      await cache.set('http:a', bytes('one'));
      await cache.set('http:a', bytes('two'));
      expect(text(await cache.get('http:a'))).toBe('two');
      await cache.delete('http:a');
      expect(await cache.get('http:a')).toBeUndefined();
    });

    test('takes any key and any bytes', async () => {
      const { cache } = await open();
      const entries = [
        ['a\0b', Uint8Array.of(0, 255, 0)],
        ['a\0c', new Uint8Array()],
        ['é'.repeat(50_000), Uint8Array.of(1, 2, 3).subarray(1)],
      ] as const;
      for (const [key, value] of entries) await cache.set(key, value);
      for (const [key, value] of entries) expect([...((await cache.get(key)) ?? ['none'])]).toEqual([...value]);
    });

    test('stays within its size, dropping first what was used longest ago', async () => {
      const { cache } = await open({ cacheSize: 50_000 });
      for (let index = 0; index < 200; index++) {
        await cache.set(`key ${index}`, new Uint8Array(1000));
        await cache.get('key 0');
      }
      const kept = (await Promise.all(times(200, (index) => cache.get(`key ${index}`)))).map(Boolean);
      expect([kept[0], kept[1], kept[199]]).toEqual([true, false, true]);
      expect(kept.filter(Boolean).length).toBeGreaterThan(35);
      expect(kept.filter(Boolean).length).toBeLessThanOrEqual(50);
    });

    test('stays within its size when each process writes only a little', async () => {
      const location = await newLocation();
      const first = await openTestStore(location);
      for (let index = 0; index < 100; index++) await first.cache.set(`key ${index}`, new Uint8Array(1000));
      await (await openTestStore(location, { cacheSize: 50_000 })).cache.set('small', bytes('x'));
      expect(await first.cache.get('key 0')).toBeUndefined();
    });

    test('lets no huge value push out the rest, or leave an older one in its place', async () => {
      const { cache } = await open({ cacheSize: 10_000 });
      await cache.set('other', bytes('kept'));
      await cache.set('page', bytes('old'));
      await cache.set('page', new Uint8Array(20_000));
      expect([text(await cache.get('other')), await cache.get('page')]).toEqual(['kept', undefined]);
    });
  });

  describe('pacing', () => {
    test('gives a burst, then says how long to wait, for each host apart', async () => {
      const { pacing } = await open();
      const rate = { count: 2, per: HOUR, burst: 3 };
      for (let turn = 0; turn < 3; turn++) expect(await pacing.take('a.test', rate)).toBe(0);
      // A refusal takes nothing, so the wait does not grow.
      for (let turn = 0; turn < 3; turn++) expect((await pacing.take('a.test', rate)) / HOUR).toBeCloseTo(0.5, 1);
      expect(await pacing.take('b.test', rate)).toBe(0);
    });

    test('gives a turn again after the wait', async () => {
      const { pacing } = await open();
      const rate = { count: 1, per: 30.5, burst: 1 };
      const start = Date.now();
      for (let turn = 0; turn < 3; turn++)
        await expect.poll(() => pacing.take('a', rate), { interval: 5, timeout: 9000 }).toBe(0);
      expect(Date.now() - start).toBeGreaterThanOrEqual(60);
    });

    test('gives each turn once among all who share the store', async () => {
      const location = await newLocation();
      const stores = await Promise.all(times(3, () => openTestStore(location)));
      const rate = { count: 1, per: HOUR, burst: 4 };
      const waits = await Promise.all(stores.flatMap(({ pacing }) => times(10, () => pacing.take('a.test', rate))));
      expect(waits.filter((wait) => wait === 0)).toHaveLength(4);
    });

    test('keeps to the longest hold', async () => {
      const { pacing } = await open();
      await pacing.hold('a.test', HOUR);
      await pacing.hold('a.test', 1);
      expect((await pacing.take('a.test', { count: 100, per: 1, burst: 100 })) / HOUR).toBeCloseTo(1, 1);
    });
  });

  describe('health', () => {
    test('loses no update among all who share the store', async () => {
      const location = await newLocation();
      const stores = await Promise.all(times(3, () => openTestStore(location)));
      const count = (old = { runs: 0 }) => ({ runs: old.runs + 1 });
      await Promise.all(stores.flatMap(({ health }) => times(20, () => health.update('b', count))));
      await stores[0].health.update('a', count);
      expect([...(await stores[1].health.all())]).toEqual([
        ['a', { runs: 1 }],
        ['b', { runs: 60 }],
      ]);
    });

    test('keeps nothing of an update that throws', async () => {
      const { health } = await open();
      await expect(health.update('a', () => JSON.parse('{'))).rejects.toThrow(SyntaxError);
      expect(await health.get('a')).toBeUndefined();
      expect((await health.all()).size).toBe(0);
    });
  });

  test('keeps everything over a restart', async () => {
    const location = await newLocation();
    const before = await openTestStore(location);
    await before.cache.set('key', bytes('value'));
    await before.pacing.hold('a.test', HOUR);
    await before.health.update('source', () => ({ text: 'a\0b' }));
    await before.close();

    const after = await openTestStore(location);
    expect(text(await after.cache.get('key'))).toBe('value');
    expect(await after.pacing.take('a.test', { count: 1, per: 1, burst: 1 })).toBeGreaterThan(0);
    expect(await after.health.get('source')).toEqual({ text: 'a\0b' });
  });
});

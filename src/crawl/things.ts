// The things that a crawl has found: each is given once in a round, and compared with the round before.
import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { SemanticType } from '../definition/model.js';
import type { DataRecord, Reading } from '../definition/record.js';
import { hasAll, type Term, termsOf } from '../gateway/identity.js';
import { nameIn } from '../outline/fill.js';
import type { CrawlListRow, CrawlPage, CrawlTables, CrawlThing } from '../store/crawl-store.js';
import type { ValueTypes } from '../values/value-type.js';
import type { CrawlState } from './state.js';

export const digestOfJson = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 22);

export class Things {
  /** What has been seen since it was last emptied. It is to be given once the store has it. */
  readonly seen: CrawlThing[] = [];
  readonly #identity: Term[][];

  /** With `tellsChanges`, each change is kept until it has been told. */
  constructor(
    private readonly state: CrawlState,
    private readonly type: SemanticType,
    values: ValueTypes,
    private readonly tellsChanges: boolean,
  ) {
    this.#identity = termsOf(type, values);
  }

  /**
   * A page shows a thing. `pages` are the thing's own page, and then the addresses that led to it. Gives the thing,
   * and whether this round had yet to see it.
   */
  async onPage(tables: CrawlTables, pages: [CrawlPage, ...CrawlPage[]], url: string, reading: Reading) {
    const [{ id: page, stem }] = pages;
    const name = nameIn(reading.data, this.type);
    const keys = this.keysOf(reading.data, stem);
    const own = await this.#ownedBy(tables, pages);
    const known = own ?? (await tables.thingWith(keys)) ?? (await tables.thingWith(name ? [`row ${name}`] : []));
    const isOthers = known && !own && known.page !== null && !known.isGone;
    const isNew = !isOthers && (!known || known.round < this.state.round || known.isGone);
    if (isOthers) return { id: known.id, isNew };
    const id = await this.#keep(tables, known, { page, url, data: reading.data, evidence: reading.evidence }, [
      ...keys,
      `page ${name}`,
    ]);
    return { id, isNew };
  }

  /** A row is a thing, unless it is one that has a page. */
  async inRow(tables: CrawlTables, { data, evidence, name }: CrawlListRow, url: string): Promise<void> {
    const keys = this.keysOf(data);
    const known = (await tables.thingWith(keys)) ?? (await tables.thingWith(name ? [`page ${name}`] : []));
    if (known && (known.page !== null || known.round === this.state.round)) return;
    await this.#keep(tables, known, { page: null, url, data, evidence }, [...keys, `row ${name}`]);
  }

  /** The page has not changed, so neither has its thing. */
  async unchanged(tables: CrawlTables, page: CrawlPage): Promise<boolean> {
    const thing = await this.#ownedBy(tables, [page]);
    if (thing && thing.round < this.state.round) {
      await tables.updateThing(thing.id, { round: this.state.round, isGone: false });
      this.#give(thing);
    }
    return thing !== undefined;
  }

  /** The page answered 404 or 410. Its thing is removed at the end of the round, unless another page shows it by then. */
  async gone(tables: CrawlTables, page: CrawlPage): Promise<number | undefined> {
    const thing = await this.#ownedBy(tables, [page]);
    if (!thing || thing.round === this.state.round) return undefined;
    await tables.updateThing(thing.id, { isGone: true });
    return thing.id;
  }

  /** The type's identity. Without one, equal records are one thing, if they have enough in them for that to be no chance. */
  keysOf(data: DataRecord, stem = ''): string[] {
    // Within one site a thing's values are spelt one way, so they must be equal even where `~` is written.
    const siteRecord = { data, site: '' };
    const keyOf = ({ read, key = (value) => JSON.stringify(value) }: Term) => read(siteRecord).map(key);
    const keys = this.#identity.flatMap((terms, at) =>
      hasAll(terms, siteRecord) ? digestOfJson([at, terms.map(keyOf)]) : [],
    );
    const filled = Object.values(data).filter(
      (value) => value !== null && !(Array.isArray(value) && value.length === 0),
    );
    return keys.length > 0 ? keys : [digestOfJson([data, filled.length > 1 ? '' : stem])];
  }

  async #ownedBy(tables: CrawlTables, pages: CrawlPage[]): Promise<CrawlThing | undefined> {
    for (const page of pages) {
      const thing = page.thing === null ? undefined : await tables.thing(page.thing);
      if (thing?.page === page.id) return thing;
    }
    return undefined;
  }

  async #keep(
    tables: CrawlTables,
    known: CrawlThing | undefined,
    found: Pick<CrawlThing, 'page' | 'url' | 'data' | 'evidence'>,
    keys: string[],
  ): Promise<number> {
    const { round } = this.state;
    if (known?.round === round) {
      // It has been given, and what was given must be what a later round compares with.
      await tables.updateThing(known.id, { page: found.page });
      return known.id;
    }
    const hasChanged = !known || !isDeepStrictEqual(known.data, JSON.parse(JSON.stringify(found.data)));
    const untold = this.tellsChanges && hasChanged ? { old: known?.data ?? null } : null;
    const thing = { ...found, round, isGone: false, untold };
    const id = known?.id ?? (await tables.addThing(thing));
    if (known) await tables.updateThing(id, thing);
    if (hasChanged || known.page !== found.page) await tables.setKeys(id, keys);
    this.#give({ ...thing, id });
    return id;
  }

  #give(thing: CrawlThing): void {
    this.state.things++;
    this.seen.push(thing);
  }
}

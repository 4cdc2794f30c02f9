// Finds each page's kind, holds it back until that is judged, and then lets a kind with things teach itself.
import { LRUCache } from 'lru-cache';
import type { SemanticType } from '../definition/model.js';
import type { Reading } from '../definition/record.js';
import type { Reader } from '../reader/index.js';
import { samplePages } from '../source/learn-pages.js';
import type { CrawlLog, CrawlTables } from '../store/crawl-store.js';
import { SemoleError } from '../support/errors.js';
import type { Frontier } from './frontier.js';
import { ALIKE, classify, type PageKind, SAMPLE, type Sample } from './kinds.js';
import { isIndex, wordsOfPattern } from './patterns.js';
import type { Plan } from './plan.js';
import type { ClassifiedPage } from './recorder.js';
import { isSameName } from './rows.js';
import type { CrawlState } from './state.js';
import { isPromising, kindsListingThings, kindsWithThings, type Stage, showsThing, usualFill } from './verdict.js';
import type { DownloadedPage, KnownKind, VisitedPage } from './visit.js';

/** In bytes. A page that is pushed out is fetched again, if its kind turns out to have things. */
const HELD_PAGES = 64 * 2 ** 20;
/** Fewer pages cannot tell a site's own text from a value that they happen to share. */
const LEAST_TO_TEACH = 4;

export class KindClassifier {
  /** By key: pages of kinds with things that were held back, and need no request to be read. */
  readonly released = new Map<string, DownloadedPage>();
  readonly #held = new LRUCache<string, { kind: number; page: DownloadedPage }>({
    maxSize: HELD_PAGES,
    sizeCalculation: ({ page: { shown } }) => shown.body.length + (shown.rendered?.body.length ?? 0) + 1000,
  });
  readonly #types = new WeakMap<object, SemanticType>();

  constructor(
    private readonly state: CrawlState,
    private readonly plan: Plan,
    private readonly frontier: Frontier,
    private readonly parts: { reader: Reader; clock(): Date },
  ) {}

  /** Finds a page's kind, and reads it by what that kind has taught if it has things. */
  async sort(
    { address, outline, found }: VisitedPage,
    tables: CrawlTables,
    read: (page: DownloadedPage, type: SemanticType) => Promise<Reading | undefined>,
  ): Promise<ClassifiedPage> {
    if ('reading' in found) return found;
    const { type, words } = this.plan;
    const { signs, rows, isEmptyList } = found.assessment;
    const pattern = this.frontier.patternOf(address.url);
    const sample: Sample = {
      ...signs,
      key: address.key,
      isIndex: isIndex(new URL(address.url), pattern, words),
      isNamed: wordsOfPattern(pattern).some((word) => words.includes(word)),
      isListed: (await tables.rowsLinkingTo(address.key)).some(({ name }) => isSameName(name, signs.name)),
    };
    const kind = classify(this.state.kinds, outline.parts, pattern, sample, type);
    if (kind.hasThings && showsThing(sample, kind, pattern, type)) {
      const reading = await read(found.held, this.#typeOf(kind));
      if (reading) return { reading };
    }
    if (!kind.hasThings && signs.isRecord) this.#hold(address.key, kind, found.held);
    return { kind, rows, isEmptyList, isPromising: !kind.hasThings && isPromising(sample, type) };
  }

  #hold(key: string, kind: PageKind, page: DownloadedPage): void {
    const isRejected = kind.pages > SAMPLE * 2 && this.state.things > 0;
    if (!isRejected) this.#held.set(key, { kind: kind.id, page });
  }

  /** The kinds with things that have been seen at a pattern. */
  knownAt(pattern: string): KnownKind[] {
    const kinds = this.state.kinds.filter(({ hasThings, patterns }) => hasThings && patterns.includes(pattern));
    return kinds.map((kind) => ({
      structure: kind.structure,
      type: this.#typeOf(kind),
      least: { likeness: ALIKE.elsewhere, fill: 0.5 * usualFill(kind, this.plan.type) },
    }));
  }

  #typeOf({ learned }: PageKind): SemanticType {
    if (!learned) return this.plan.template.type;
    const type = this.#types.get(learned) ?? this.plan.taught(learned);
    this.#types.set(learned, type);
    return type;
  }

  /** Gives each verdict that is due, and says which sorts of verdict there were. */
  async classify(
    log: CrawlLog<CrawlState>,
    stage: Stage,
    signal: AbortSignal,
  ): Promise<{ things: boolean; lists: boolean }> {
    const { kinds } = this.state;
    const sizes = this.frontier.sizesByPattern();
    const total = (pattern: string) =>
      kinds.reduce((sum, kind) => sum + (kind.patterns.includes(pattern) ? kind.pages : 0), 0);
    const queued = ({ patterns, pages }: PageKind) =>
      patterns.reduce(
        (sum, pattern) => sum + (sizes.get(pattern) ? ((sizes.get(pattern) ?? 0) * pages) / total(pattern) : 0),
        0,
      );
    const survey = { type: this.plan.type, stage, queued };
    const accepted = kindsWithThings(kinds, survey);
    const lists = kindsListingThings(kinds, survey).filter(({ listsThings }) => !listsThings);
    if (accepted.length + lists.length === 0) return { things: false, lists: false };

    for (const kind of accepted) {
      const pages = [...this.#held.entries()].filter(([, held]) => held.kind === kind.id).reverse();
      const alike = kinds.find(
        (other) => other.learned && other.patterns.some((pattern) => kind.patterns.includes(pattern)),
      );
      kind.learned =
        (await this.#teach(
          pages.map(([, { page }]) => page),
          signal,
        )) ?? alike?.learned;
      kind.hasThings = true;
      this.frontier.vindicate(kind.patterns);
      for (const [key, { page }] of pages) {
        this.released.set(key, page);
        this.#held.delete(key);
      }
    }
    for (const kind of kinds) kind.listsThings = accepted.length === 0 && (kind.listsThings || lists.includes(kind));
    await log.change(async (tables) => {
      for (const { id } of accepted) await tables.requeue({ kind: id }, 'again');
      return this.state;
    });
    await this.frontier.load(log);
    return { things: accepted.length > 0, lists: lists.length > 0 };
  }

  async #teach(pages: DownloadedPage[], signal: AbortSignal): Promise<PageKind['learned']> {
    if (pages.length < LEAST_TO_TEACH) return undefined;
    const now = this.parts.clock();
    const examples = samplePages(pages).map(({ input }) => ({ page: input, now }));
    const input = { type: this.plan.template.type, examples };
    try {
      return (await this.parts.reader.run('learn', input, { signal, pages: examples.length })).template.fields;
    } catch (error) {
      // Pages that teach nothing, or not in time, are each read alone.
      if (error instanceof SemoleError && !signal.aborted) return undefined;
      throw error;
    }
  }
}
